package io.github.panampi.tests.data;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Datatype.Distribution;
import io.github.panampi.mpi.Datatype.Member;
import io.github.panampi.mpi.Datatype.Order;
import io.github.panampi.mpi.Packer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Heap arrays are packed in Java and a scope's memory by the library, so on random datatypes each checks the other. */
@SuppressWarnings("EnumOrdinal") // Constants are picked at random.
abstract class PatternCases extends Cases {
    private static final int LENGTH = 1 << 13;

    private final Random random = new Random(4);

    @Test
    void javaAndTheLibraryPickTheSameElements() {
        Buf<int[]> heap = Buf.of(counting(0, LENGTH));
        Buf<int[]> inPlace = inScope(counting(0, LENGTH));
        Packer packer = Packer.of(world);
        int compared = 0;
        for (int round = 0; round < 500; round++) {
            Datatype datatype = nested(1 + random.nextInt(3));
            int count = 1 + random.nextInt(3);
            long reach =
                    Math.abs(datatype.trueLowerBound()) + datatype.trueExtent() + count * Math.abs(datatype.extent());
            if (reach < LENGTH && datatype.size() > 0) {
                Buf<int[]> view = datatype.over(heap, LENGTH / 2, count);
                int[] byLibrary = new int[(int) (packer.size(view) / Integer.BYTES)];
                packer.pack(datatype.over(inPlace, LENGTH / 2, count), Buf.bytes(MemorySegment.ofArray(byLibrary)), 0);
                assertArrayEquals(view.toArray(), byLibrary, count + " of " + datatype);
                int[] last =
                        Arrays.copyOfRange(byLibrary, byLibrary.length - byLibrary.length / count, byLibrary.length);
                assertArrayEquals(last, view.slice(count - 1, 1).toArray());
                compared++;
            }
        }
        assertTrue(compared > 300, compared + " compared");
    }

    private Datatype nested(int depth) {
        if (depth == 0) {
            return Datatype.of(Type.INT);
        }
        Datatype old = nested(depth - 1);
        int count = 1 + random.nextInt(3);
        Order order = Order.values()[random.nextInt(2)];
        return scope.own(
                switch (random.nextInt(9)) {
                    case 0 -> old.contiguous(count);
                    case 1 -> old.vector(count, 1 + random.nextInt(2), random.nextInt(-4, 5));
                    case 2 -> old.hvector(count, 1 + random.nextInt(2), 4L * random.nextInt(-9, 10));
                    case 3 -> old.indexed(numbers(count, 0, 3), numbers(count, -5, 6));
                    case 4 -> old.indexed(1 + random.nextInt(2), numbers(count, -5, 6));
                    case 5 -> old.resized(4L * random.nextInt(-2, 3), 4L * random.nextInt(-3, 9));
                    case 6 ->
                        Datatype.struct(
                                new Member(4L * random.nextInt(-9, 10), count, old),
                                new Member(4L * random.nextInt(-9, 10), random.nextInt(2), nested(depth - 1)));
                    case 7 -> old.subarray(numbers(2, 3, 5), numbers(2, 1, 3), numbers(2, 0, 2), order);
                    default ->
                        old.darray(
                                random.nextInt(2 * count),
                                order,
                                new Distribution(random.nextInt(1, 8), 2, random.nextInt(1, 4)),
                                Distribution.block(random.nextInt(1, 6), count));
                });
    }

    private int[] numbers(int count, int least, int bound) {
        return random.ints(count, least, bound).toArray();
    }
}
