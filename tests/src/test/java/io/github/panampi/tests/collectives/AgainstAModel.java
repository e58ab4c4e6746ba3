package io.github.panampi.tests.collectives;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Seeded trials. Every rank draws all ranks' data, and so can work out alone what it must end up with. */
@SuppressWarnings("EnumOrdinal") // Constants are picked at random.
abstract class AgainstAModel extends Chapter {
    private static final int[] LONGEST = {0, 3, 70, 1500, 20_000};

    private SplittableRandom random;
    private Values values;
    private Way way;
    private String trial;

    /** A slice of a larger buffer, the rest of which must never change. */
    private final class Slice {
        final Buf<?> buf;
        private final Buf<?> whole;
        private final long[] image;
        private final int before;

        Slice(long[] content) {
            // A generator of its own, since the ranks' slices differ in length.
            SplittableRandom own = random.split();
            before = own.nextInt(4);
            image = values.draw(own, before + content.length + own.nextInt(4));
            System.arraycopy(content, 0, image, before, content.length);
            Way memory = (own.nextInt(2) + me) % 2 == 0 ? Way.BLOCKING_ON_HEAP : Way.BLOCKING_IN_SCOPE;
            whole = memory.hold(scope, values.bufferOf(image));
            buf = whole.slice(before, content.length);
        }

        Slice(int length) {
            this(values.draw(random.split(), length));
        }

        void assertStartsWith(long[] expected) {
            System.arraycopy(expected, 0, image, before, expected.length);
            assertThat((Object) whole.toArray())
                    .as(trial)
                    .isEqualTo(values.bufferOf(image).toArray());
        }
    }

    private void begin(long seed, Values type) {
        random = new SplittableRandom(seed);
        values = type == null ? Values.values()[random.nextInt(Values.values().length)] : type;
        way = Way.values()[random.nextInt(mpi.supports(Feature.PERSISTENT_COLLECTIVES) ? 6 : 4)];
        trial = "seed " + seed + ", " + values + ", " + way;
    }

    private int length() {
        return random.nextInt(LONGEST[random.nextInt(LONGEST.length)] + 1);
    }

    private long[][] drawEach(IntUnaryOperator length) {
        return IntStream.range(0, ranks)
                .mapToObj(r -> values.draw(random, length.applyAsInt(r)))
                .toArray(long[][]::new);
    }

    private long[] combined(long[][] data, int upTo, Values.Arithmetic arithmetic) {
        long[] result = data[0].clone();
        for (int r = 1; r < upTo; r++) {
            for (int i = 0; i < result.length; i++) {
                result[i] = values.narrow.applyAsLong(arithmetic.model().applyAsLong(result[i], data[r][i]));
            }
        }
        return result;
    }

    private long[] concatenated(IntFunction<long[]> piece) {
        List<long[]> pieces = IntStream.range(0, ranks).mapToObj(piece).toList();
        LongBuffer all = LongBuffer.allocate(
                pieces.stream().mapToInt(each -> each.length).sum());
        pieces.forEach(all::put);
        return all.array();
    }

    @ParameterizedTest
    @EnumSource(Values.class)
    void everyOperationHasJavasMeaningOnShortAndLongVectors(Values type) {
        for (Values.Arithmetic arithmetic : type.operations()) {
            for (int length : new int[] {7, 1001}) {
                begin(length, type);
                trial += ", " + arithmetic.op();
                long[][] data = drawEach(_ -> length);
                Slice slice = new Slice(data[me]);
                world.allReduceInPlace(slice.buf, arithmetic.op());
                slice.assertStartsWith(combined(data, ranks, arithmetic));
            }
        }
    }

    @Test
    void reductionsAgreeWithTheModel() {
        for (int seed = 0; seed < 150; seed++) {
            begin(seed, null);
            Values.Arithmetic arithmetic =
                    values.operations().get(random.nextInt(values.operations().size()));
            Op op = arithmetic.op();
            String name = List.of("allReduce", "reduce", "scan", "exclusiveScan", "reduceScatterV")
                    .get(seed % 5);
            long[] counts = counts(ranks, _ -> length());
            int length = (int) LongStream.of(counts).sum();
            int root = random.nextInt(ranks);
            trial += ", " + name + " of " + Arrays.toString(counts) + " with " + op;
            long[][] data = drawEach(_ -> length);
            Slice input = new Slice(data[me]);
            Slice result = new Slice(name.equals("reduceScatterV") ? (int) counts[me] : length);
            long[] all = combined(data, ranks, arithmetic);
            Pieces<?> pieces = Pieces.of(input.buf, counts);
            switch (name) {
                case "reduce" -> way.run(world, name, input.buf, result.buf, op, root);
                case "reduceScatterV" -> way.run(world, name, pieces, result.buf, op);
                default -> way.run(world, name, input.buf, result.buf, op);
            }
            int start = (int) pieces.offsets()[me];
            result.assertStartsWith(
                    switch (name) {
                        case "reduce" -> me == root ? all : new long[0];
                        case "scan" -> combined(data, me + 1, arithmetic);
                        case "exclusiveScan" -> me == 0 ? new long[0] : combined(data, me, arithmetic);
                        case "reduceScatterV" -> Arrays.copyOfRange(all, start, start + (int) counts[me]);
                        default -> all;
                    });
            input.assertStartsWith(data[me]);
        }
    }

    @Test
    void movedDataAgreesWithTheModel() {
        for (int seed = 0; seed < 160; seed++) {
            begin(seed, null);
            String name = List.of(
                            "broadcast",
                            "gather",
                            "scatter",
                            "allGather",
                            "allToAll",
                            "gatherV",
                            "scatterV",
                            "allGatherV",
                            "allToAllV",
                            "allToAllW")
                    .get(seed % 10);
            boolean varying = seed % 10 >= 5;
            int length = length();
            int root = random.nextInt(ranks);
            trial += ", " + name;
            long[][][] messages = new long[ranks][][];
            Arrays.setAll(messages, _ -> drawEach(_ -> varying ? length() : length));
            boolean scatters = name.startsWith("scatter") || name.startsWith("allToAll");
            boolean gathers = !name.startsWith("scatter") && !name.equals("broadcast");
            IntFunction<long[]> from = r -> messages[r][scatters ? me : 0];

            Slice sent = new Slice(scatters ? concatenated(r -> messages[me][r]) : messages[me][0]);
            long[] expected = gathers ? concatenated(from) : from.apply(root);
            Slice received = name.equals("broadcast") ? sent : new Slice(expected.length);
            Object out = scatters ? divided(name, sent.buf, counts(ranks, r -> messages[me][r].length)) : sent.buf;
            Object in = gathers ? divided(name, received.buf, counts(ranks, r -> from.apply(r).length)) : received.buf;
            if (name.equals("broadcast")) {
                way.run(world, name, out, root);
            } else if (name.startsWith("all")) {
                way.run(world, name, out, in);
            } else {
                way.run(world, name, out, in, root);
            }
            received.assertStartsWith(name.startsWith("gather") && me != root ? new long[0] : expected);
        }
    }

    private Object divided(String operation, Buf<?> buf, long[] counts) {
        Pieces<?> pieces = Pieces.of(buf, counts);
        return switch (operation.charAt(operation.length() - 1)) {
            case 'V' -> pieces;
            case 'W' -> IntStream.range(0, ranks).mapToObj(pieces::get).toList();
            default -> buf;
        };
    }

    @Test
    void messagesAgreeWithTheModel() {
        for (int seed = 0; seed < 90; seed++) {
            begin(seed, null);
            int shift = random.nextInt(ranks);
            int to = (me + shift) % ranks;
            int from = (me + ranks - shift) % ranks;
            int tag = random.nextInt(1000);
            long[][] data = drawEach(_ -> length());
            Slice sent = new Slice(data[me]);
            Slice received = new Slice(data[from].length + random.nextInt(3));
            Status status;
            if (seed % 3 == 0) {
                status = world.sendRecv(sent.buf, to, tag, received.buf, from, tag);
            } else if (seed % 3 == 1) {
                Request receive = world.irecv(received.buf, from, Comm.ANY_TAG);
                world.send(sent.buf, to, tag);
                status = receive.await();
            } else {
                Request send = world.isend(sent.buf, to, tag);
                status = world.recv(received.buf, from, tag);
                send.await();
            }
            assertThat(status.count(values.type)).as(trial).isEqualTo(data[from].length);
            assertThat(status.tag()).as(trial).isEqualTo(tag);
            received.assertStartsWith(data[from]);
        }
    }
}
