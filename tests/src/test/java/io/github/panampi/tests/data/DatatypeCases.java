package io.github.panampi.tests.data;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Datatype.Combiner;
import io.github.panampi.mpi.Datatype.Distribution;
import io.github.panampi.mpi.Datatype.Member;
import io.github.panampi.mpi.Datatype.Order;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Packer;
import io.github.panampi.mpi.Request;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class DatatypeCases extends Cases {
    private Datatype ints;
    /** Of a 4 by 6 matrix. */
    private Datatype column;

    @BeforeEach
    void derive() {
        ints = Datatype.of(Type.INT);
        column = scope.own(ints.vector(4, 1, 6));
    }

    /** Returns what arrives of one item that is laid over 0, 1, 2 and so on, which must not depend on the memory. */
    private int[] picked(Datatype datatype, int origin) {
        try (datatype) {
            int[] fromHeap = new int[(int) (datatype.size() / Integer.BYTES)];
            int[] fromScope = fromHeap.clone();
            pass(datatype.over(Buf.of(counting(0, 48)), origin, 1), Buf.of(fromHeap));
            pass(datatype.over(inScope(counting(0, 48)), origin, 1), Buf.of(fromScope));
            assertArrayEquals(fromHeap, fromScope);
            return fromHeap;
        }
    }

    @Test
    void columnZeroArrivesAsOneSevenThirteenNineteen() {
        int[] into = new int[4];
        pass(column.over(Buf.of(counting(1, 24)), 1), Buf.of(into));
        assertArrayEquals(new int[] {1, 7, 13, 19}, into);
    }

    @Test
    void eachConstructorPicksItsElements() {
        assertArrayEquals(new int[] {2, 3, 4}, picked(ints.contiguous(3), 2));
        assertArrayEquals(new int[] {9, 10, 5, 6, 1, 2}, picked(ints.vector(3, 2, -4), 9));
        assertArrayEquals(new int[] {0, 3}, picked(ints.hvector(2, 1, 12), 0));
        assertArrayEquals(new int[] {6, 7, 0}, picked(ints.indexed(new int[] {2, 0, 1}, new int[] {5, 99, -1}), 1));
        assertArrayEquals(new int[] {4, 5, 0, 1}, picked(ints.indexed(2, new int[] {4, 0}), 0));
        assertArrayEquals(new int[] {2, 5, 6}, picked(ints.hindexed(new int[] {1, 2}, new long[] {8, 20}), 0));
        assertArrayEquals(new int[] {7, 1}, picked(ints.hindexed(1, new long[] {28, 4}), 0));
        assertArrayEquals(new int[] {0, 6, 12, 18}, picked(column.dup(), 0));
        assertArrayEquals(
                new int[] {1, 7, 13, 19, 0},
                picked(Datatype.struct(new Member(4, 1, column), new Member(0, 1, ints)), 0));
        int[] sizes = {4, 6};
        int[] box = {2, 2};
        int[] at = {1, 3};
        assertArrayEquals(new int[] {9, 10, 15, 16}, picked(ints.subarray(sizes, box, at, Order.ROW_MAJOR), 0));
        assertArrayEquals(new int[] {13, 14, 17, 18}, picked(ints.subarray(sizes, box, at, Order.COLUMN_MAJOR), 0));
        assertArrayEquals(new int[0], picked(ints.subarray(sizes, new int[] {0, 2}, at, Order.ROW_MAJOR), 0));
        assertArrayEquals(
                new int[] {15, 17, 19},
                picked(ints.darray(2, Order.ROW_MAJOR, new Distribution(4, 2, 3), Distribution.cyclic(5, 2)), 0));
    }

    @Test
    void aDatatypeKnowsItsBoundsAndHowItWasMade() {
        try (Datatype backwards = ints.vector(3, 1, -2);
                Datatype resized = backwards.resized(-4, 40)) {
            assertEquals(
                    List.of(12L, -16L, 20L), List.of(backwards.size(), backwards.lowerBound(), backwards.extent()));
            assertEquals(List.of(-4L, 40L), List.of(resized.lowerBound(), resized.extent()));
            assertEquals(List.of(-16L, 20L), List.of(resized.trueLowerBound(), resized.trueExtent()));
            assertEquals(
                    new Datatype.Contents(Combiner.VECTOR, List.of(3L, 1L, -2L), List.of(ints)), backwards.contents());
            resized.setName("spaced");
            assertEquals("spaced", resized.name());
            assertEquals("MPI_INT32_T", ints.name());
        }
    }

    @Test
    void aShortMessageFillsTheStartOfAColumnAndNothingElse() {
        int[] matrix = new int[24];
        pass(Buf.of(new int[] {5, 6}), column.over(Buf.of(matrix), 2, 1));
        int[] expected = new int[24];
        expected[2] = 5;
        expected[8] = 6;
        assertArrayEquals(expected, matrix);
    }

    @Test
    void twoReceivesInFlightFillInterleavedColumns() {
        int[] matrix = new int[24];
        try (Arena arena = Arena.ofConfined()) {
            for (Buf<int[]> whole : List.of(Buf.of(matrix), Buf.of(arena.allocate(JAVA_INT, 24), Type.INT))) {
                Request first = world.irecv(column.over(whole, 0, 1), previous, 0);
                Request second = world.irecv(column.over(whole, 1, 1), previous, 1);
                whole.slice(2, 1).copyFrom(new int[] {-1});
                world.send(Buf.of(counting(1, 4)), next, 0);
                world.send(Buf.of(counting(5, 4)), next, 1);
                Request.awaitAll(first, second);
                assertArrayEquals(
                        new int[] {1, 5, -1, 0, 0, 0, 2, 6, 0, 0, 0, 0, 3, 7, 0, 0, 0, 0, 4, 8, 0, 0, 0, 0},
                        whole.toArray());
            }
        }
    }

    @Test
    void interleavedColumnsAreNoOverlapButSharedElementsAre() {
        Buf<int[]> matrix = Buf.of(counting(0, 24));
        pass(column.over(matrix, 0, 1), column.over(matrix, 5, 1));
        assertArrayEquals(new int[] {0, 6, 12, 18}, column.over(matrix, 5, 1).toArray());
        pass(matrix.slice(1, 4), column.over(matrix, 0, 1));
        fails(IllegalArgumentException.class, "overlap", () -> pass(matrix.slice(3, 4), column.over(matrix, 1)));
        fails(IllegalArgumentException.class, "overlap", () -> pass(column.over(matrix, 1), column.over(matrix, 1)));
    }

    @Test
    void resizedColumnsAreScatteredAndCounted() {
        try (Datatype tall = ints.vector(2, 1, ranks);
                Datatype step = tall.resized(0, Integer.BYTES)) {
            int[] own = new int[2];
            world.scatter(step.over(Buf.of(counting(0, 2 * ranks)), ranks), Buf.of(own), 0);
            assertArrayEquals(new int[] {me, ranks + me}, own);
            assertEquals(
                    1,
                    pass(Buf.of(own), step.over(Buf.of(new int[2 * ranks]), ranks))
                            .count(step));
        }
    }

    @Test
    void aColumnIsReducedElementByElement() {
        int[] matrix = counting(0, 24);
        world.allReduceInPlace(column.over(Buf.of(matrix), 1, 1), Op.SUM);
        assertArrayEquals(new int[] {0, ranks, 2, 3, 4, 5, 6, 7 * ranks}, Arrays.copyOf(matrix, 8));
    }

    @Test
    void aMixedStructTravelsBetweenByteBuffersAndRecords() {
        record Pair(int id, double value) {}
        try (Datatype struct = Datatype.struct(new Member(12, 1, ints), new Member(0, 1, Datatype.of(Type.DOUBLE)))) {
            for (ByteBuffer bytes : List.of(ByteBuffer.allocate(32), ByteBuffer.allocateDirect(32))) {
                bytes.order(ByteOrder.nativeOrder()).putInt(8, -1);
                Pair[] sent = {new Pair(3, 1.5), new Pair(4, 2.5)};
                pass(Buf.of(sent), struct.over(Buf.of(bytes), 2));
                assertEquals(List.of(-1, 3, 2.5), List.of(bytes.getInt(8), bytes.getInt(12), bytes.getDouble(16)));
                Pair[] back = new Pair[2];
                pass(struct.over(Buf.of(bytes), 2), Buf.of(back));
                assertArrayEquals(sent, back);
            }
        }
    }

    @Test
    void aDatatypeThatLeavesItsBufferIsRefused() {
        Buf<int[]> matrix = Buf.of(new int[24]);
        fails(IndexOutOfBoundsException.class, "int.vector(4, 1, 6)", () -> column.over(matrix, 6, 1));
        assertThrows(IndexOutOfBoundsException.class, () -> column.over(matrix, 2));
        assertThrows(IndexOutOfBoundsException.class, () -> column.over(matrix, Long.MAX_VALUE));
        try (Datatype backwards = ints.vector(2, 1, -3);
                Datatype falling = ints.resized(0, -4);
                Datatype askew = ints.hvector(2, 1, 6)) {
            assertThrows(IndexOutOfBoundsException.class, () -> backwards.over(matrix, 2, 1));
            assertThrows(IndexOutOfBoundsException.class, () -> falling.over(matrix, 1, 3));
            fails(IllegalArgumentException.class, "whole elements", () -> askew.over(matrix, 1));
        }
        fails(IllegalArgumentException.class, "double", () -> column.over(Buf.of(new double[24]), 1));
    }

    @Test
    void aCountOfZeroThatReadsAsAnOriginIsRefused() {
        fails(IllegalArgumentException.class, "over(buf, 0, 1)", () -> column.over(Buf.of(new int[24]), 0));
        assertEquals(0, column.over(Buf.of(new int[24]), 0, 0).count());
        assertEquals(0, column.over(Buf.of(new int[0]), 0).count());
    }

    @Test
    void nonsenseIsRefusedBeforeItReachesTheLibrary() {
        fails(IllegalArgumentException.class, "negative", () -> ints.vector(-1, 1, 1));
        fails(IllegalArgumentException.class, "2^63", () -> ints.hvector(4, 1, Long.MAX_VALUE / 2));
        fails(IllegalArgumentException.class, "block lengths", () -> ints.indexed(new int[1], new int[2]));
        fails(
                IllegalArgumentException.class,
                "does not lie",
                () -> ints.subarray(new int[] {4}, new int[] {3}, new int[] {2}, Order.ROW_MAJOR));
        fails(
                IllegalArgumentException.class,
                "no rank 2",
                () -> ints.darray(2, Order.ROW_MAJOR, Distribution.block(4, 2)));
    }

    @Test
    void closingADatatypeSparesWhatIsInFlightAndEndsItsViews() {
        Buf<int[]> view = column.over(Buf.of(new int[24]), 1);
        Request receive = world.irecv(view, previous, 0);
        column.close();
        world.send(Buf.of(counting(1, 4)), next, 0);
        receive.await();
        assertArrayEquals(counting(1, 4), view.toArray());
        fails(IllegalStateException.class, "closed", () -> world.send(view, me, 0));
    }

    @Test
    void packedBytesUnpackOnAnotherRank() {
        for (Packer packer : List.of(Packer.of(world), Packer.external32())) {
            Buf<byte[]> bytes = Buf.of(new byte[40]);
            long position = packer.pack(column.over(Buf.of(counting(me, 24)), 1), bytes, 0);
            position = packer.pack(Buf.of(new Particle[] {particle(me)}), bytes, position);
            assertEquals(40, packer.pack(Buf.of(new long[] {Long.MIN_VALUE + me}), bytes, position));
            Buf<byte[]> received = Buf.of(new byte[40]);
            pass(bytes, received);
            int[] numbers = new int[4];
            Particle[] particles = new Particle[1];
            long[] wide = new long[1];
            packer.unpack(
                    received,
                    packer.unpack(received, packer.unpack(received, 0, Buf.of(numbers)), Buf.of(particles)),
                    Buf.of(wide));
            assertArrayEquals(new int[] {previous, previous + 6, previous + 12, previous + 18}, numbers);
            assertEquals(particle(previous), particles[0]);
            assertEquals(Long.MIN_VALUE + previous, wide[0]);
            assertThrows(IndexOutOfBoundsException.class, () -> packer.pack(Buf.of(numbers), bytes, 25));
            assertThrows(IndexOutOfBoundsException.class, () -> packer.unpack(bytes, 25, Buf.of(numbers)));
        }
    }

    @Test
    void external32IsBigEndianWithJavasWidths() {
        record All(byte b, boolean z, char c, short s, int i, long j, float f, double d) {}
        byte[] packed = new byte[30];
        Packer.external32()
                .pack(
                        Buf.of(new All[] {new All((byte) 1, true, 'c', (short) 4, 5, 6L << 40, 7, 8)}),
                        Buf.of(packed),
                        0);
        ByteBuffer expected =
                ByteBuffer.allocate(30).put((byte) 1).put((byte) 1).putChar('c').putShort((short) 4);
        assertArrayEquals(
                expected.putInt(5).putLong(6L << 40).putFloat(7).putDouble(8).array(), packed);
    }
}
