package io.github.panampi.tests.collectives;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

abstract class Combining extends Chapter {
    /** Joins decimal digits, so that a result shows the order of the ranks. */
    @SuppressWarnings("UnnecessaryLambda") // The operation and its model share the one function.
    private static final IntBinaryOperator JOIN = (a, b) -> Integer.parseInt(a + "" + b);

    /** More than the binding hands to a function at once. */
    private static final int LONG = 2500;

    record Lowest(double value, int rank) {}

    record LowestShort(short value, int rank) {}

    record LowestInt(int value, int rank) {}

    record LowestLong(long value, int rank) {}

    record LowestFloat(float value, int rank) {}

    record Span(byte first, long sum, byte last) {}

    record Far(double value, long index) {}

    record FarInt(int value, long index) {}

    record Tally(byte tiny, char mark, Lowest inner, short small, float weight, long count) {}

    private record Case(Op op, IntBinaryOperator model) {
        int[] over(int ranks, int from, int length) {
            return array(
                    length,
                    i -> IntStream.range(0, ranks)
                            .map(r -> digit(r, from + i))
                            .reduce(model)
                            .orElseThrow());
        }
    }

    private static final List<Case> CASES = List.of(
            new Case(Op.SUM, Integer::sum),
            new Case(Op.ofInts(JOIN), JOIN),
            new Case(Op.ofInts(Math::max).commutative(), Math::max));

    private static int digit(int rank, int index) {
        return (3 * rank + index) % 7 + 1;
    }

    private Buf<int[]> digits(Way way, long length) {
        return ints(way, array((int) length, i -> digit(me, i)));
    }

    @Way.Each
    void reductionsCombineInRankOrder(Way way) {
        for (Case each : CASES) {
            int[] expected = each.over(ranks, 0, LONG);
            Buf<int[]> data = digits(way, LONG);
            Buf<int[]> result = room(way, LONG);
            way.run(world, "allReduce", data, result, each.op);
            way.run(world, "allReduceInPlace", data, each.op);
            assertThat(result.toArray()).isEqualTo(data.toArray()).isEqualTo(expected);

            data = digits(way, LONG);
            result = me == last ? room(way, LONG) : null;
            way.run(world, "reduce", data, result, each.op, last);
            way.run(world, "reduceInPlace", data, each.op, last);
            assertThat(data.toArray())
                    .isEqualTo(me == last ? expected : digits(way, LONG).toArray());
            if (me == last) {
                assertThat(result.toArray()).isEqualTo(expected);
            }
        }
    }

    @Way.Each
    void scansCombineTheLowerRanks(Way way) {
        for (Case each : CASES) {
            Buf<int[]> data = digits(way, LONG);
            Buf<int[]> result = room(way, LONG);
            way.run(world, "scan", data, result, each.op);
            way.run(world, "scanInPlace", data, each.op);
            assertThat(result.toArray()).isEqualTo(data.toArray()).isEqualTo(each.over(me + 1, 0, LONG));

            data = digits(way, LONG);
            result = room(way, LONG);
            way.run(world, "exclusiveScan", data, result, each.op);
            way.run(world, "exclusiveScanInPlace", data, each.op);
            assertThat(result.toArray()).isEqualTo(me == 0 ? room(way, LONG).toArray() : each.over(me, 0, LONG));
            assertThat(data.toArray()).isEqualTo(each.over(Math.max(me, 1), 0, LONG));
        }
    }

    @Way.Each
    void reduceScatterGivesEachRankItsPieceOfTheResult(Way way) {
        for (Case each : CASES) {
            Buf<int[]> data = digits(way, (long) LONG * ranks);
            Buf<int[]> result = room(way, LONG);
            way.run(world, "reduceScatter", data, result, each.op);
            way.run(world, "reduceScatterInPlace", data, each.op);
            assertThat(result.toArray())
                    .isEqualTo(data.slice(0, LONG).toArray())
                    .isEqualTo(each.over(ranks, LONG * me, LONG));

            long[] counts = Arrays.copyOf(new long[] {3, LONG, 0}, ranks);
            Pieces<int[]> pieces = Pieces.of(digits(way, LongStream.of(counts).sum()), counts);
            result = room(way, counts[me]);
            way.run(world, "reduceScatterV", pieces, result, each.op);
            way.run(world, "reduceScatterVInPlace", pieces, each.op);
            assertThat(result.toArray())
                    .isEqualTo(pieces.buffer().slice(0, counts[me]).toArray())
                    .isEqualTo(each.over(ranks, (int) pieces.offsets()[me], (int) counts[me]));
        }
    }

    @Test
    void oneRankCombinesTwoBuffers() {
        int[] right = {3, 4};
        Op.ofInts(JOIN).combine(Buf.of(new int[] {1, 2}), Buf.of(right));
        Op.SUM.combine(Buf.of(new int[] {100, 200}), Buf.of(right));
        assertThat(right).containsExactly(113, 224);
        assertThat(CASES.stream().map(each -> each.op.isCommutative())).containsExactly(true, false, true);
    }

    @Test
    void singleValuesNeedNoBuffers() {
        int upToMe = (me + 1) * (me + 2) / 2;
        int all = ranks * (ranks + 1) / 2;
        assertThat(world.allReduce(-me - 1, Op.SUM)).isEqualTo(-all);
        assertThat(world.allReduce((me + 1L) << 40, Op.ofLongs(Long::sum))).isEqualTo((long) all << 40);
        assertThat(world.allReduce(me + 0.5, Op.MAX)).isEqualTo(last + 0.5);
        assertThat(world.allReduce(me == 0, Op.AND)).isEqualTo(ranks == 1);
        assertThat(world.scan(me + 1, Op.SUM)).isEqualTo(upToMe);
        assertThat(world.scan(me + 1L, Op.SUM)).isEqualTo(upToMe);
        assertThat(world.scan(me + 1.0, Op.SUM)).isEqualTo(upToMe);
        int below = me == 0 ? -1 : upToMe - me - 1;
        assertThat(world.exclusiveScan(me + 1, Op.ofInts(Integer::sum)).orElse(-1))
                .isEqualTo(below);
        assertThat(world.exclusiveScan(me + 1L, Op.SUM).orElse(-1)).isEqualTo(below);
        assertThat(world.exclusiveScan(me + 1.0, Op.SUM).orElse(-1)).isEqualTo(below);
        int atRoot = me == last ? all : -1;
        assertThat(world.reduce(me + 1, Op.SUM, last).orElse(-1)).isEqualTo(atRoot);
        assertThat(world.reduce(me + 1L, Op.SUM, last).orElse(-1)).isEqualTo(atRoot);
        assertThat(world.reduce(me + 1.0, Op.ofDoubles(Double::sum), last).orElse(-1))
                .isEqualTo(atRoot);
    }

    @Test
    void narrowIntegersWrapAroundAndCharsHaveNoSign() {
        byte[] bytes = new byte[300];
        Arrays.fill(bytes, (byte) 100);
        world.allReduceInPlace(Buf.of(bytes), Op.SUM);
        assertThat(bytes).containsOnly((byte) (100 * ranks));

        char[] chars = {me == 0 ? Character.MAX_VALUE : 'a'};
        world.allReduceInPlace(Buf.of(chars), Op.MAX);
        assertThat(chars).containsExactly(Character.MAX_VALUE);
    }

    @Test
    void aFunctionGivesJavasMaximumOfNaNAndSignedZeros() {
        double[] values = {me == last ? Double.NaN : 1, me == 0 ? Double.NaN : 1, me == last ? 0.0 : -0.0};
        world.allReduceInPlace(Buf.of(values), Op.ofDoubles(Math::max).commutative());
        assertThat(values).isEqualTo(new double[] {Double.NaN, Double.NaN, 0.0});
    }

    @Test
    void anExtremeComesWithItsLocationAndTiesGoToTheLowest() {
        assertThat(world.allReduce(new Lowest(-0.5 * me, me), Op.MIN_LOC)).isEqualTo(new Lowest(-0.5 * last, last));
        assertThat(world.allReduce(new LowestShort((short) -me, me), Op.MIN_LOC))
                .isEqualTo(new LowestShort((short) -last, last));
        assertThat(world.allReduce(new LowestLong((long) me << 40, me), Op.MAX_LOC))
                .isEqualTo(new LowestLong((long) last << 40, last));
        assertThat(world.allReduce(new LowestFloat(me, me), Op.MAX_LOC)).isEqualTo(new LowestFloat(last, last));
        assertThat(world.allReduce(new LowestInt(4, 9 - me), Op.MAX_LOC)).isEqualTo(new LowestInt(4, 9 - last));
    }

    @Way.Each
    void aLocationMayBeALong(Way way) {
        long mine = (9L - me) << 40;
        long lasts = (9L - last) << 40;
        Far[] given = {
            new Far(-me, mine),
            new Far(7, mine),
            new Far(me == 0 ? Double.NaN : 1, mine),
            new Far(me == 0 ? -0.0 : 0, mine)
        };
        Buf<Far[]> lowest = way.hold(scope, Buf.of(given.clone()));
        way.run(world, "allReduceInPlace", lowest, Op.MIN_LOC);
        assertThat(lowest.toArray())
                .containsExactly(
                        new Far(-last, lasts),
                        new Far(7, lasts),
                        new Far(Double.NaN, 9L << 40),
                        new Far(-0.0, 9L << 40));
        assertThat(world.allReduce(given[2], Op.MAX_LOC)).isEqualTo(new Far(Double.NaN, 9L << 40));
        assertThat(world.allReduce(new FarInt(me - 1, mine), Op.MAX_LOC)).isEqualTo(new FarInt(last - 1, lasts));
        assertThat(world.allReduce(new FarInt(4, mine), Op.MAX_LOC)).isEqualTo(new FarInt(4, lasts));
    }

    private static Tally tally(int rank, int index) {
        int mixed = (rank + 1) * (index + 1) * 0x9E3779B9;
        double real = index == 3 && rank == 0 ? Double.NaN : mixed % 100;
        return new Tally(
                (byte) mixed,
                (char) mixed,
                new Lowest(real, mixed),
                (short) (mixed >> 8),
                mixed % 7 / 2f,
                (long) mixed << 30);
    }

    private static Tally combined(Tally a, Tally b, LongBinaryOperator whole, DoubleBinaryOperator real) {
        return new Tally(
                (byte) whole.applyAsLong(a.tiny, b.tiny),
                (char) whole.applyAsLong(a.mark, b.mark),
                new Lowest(real.applyAsDouble(a.inner.value, b.inner.value), (int)
                        whole.applyAsLong(a.inner.rank, b.inner.rank)),
                (short) whole.applyAsLong(a.small, b.small),
                (float) real.applyAsDouble(a.weight, b.weight),
                whole.applyAsLong(a.count, b.count));
    }

    @Way.Each
    void aRecordOfNumbersIsReducedComponentByComponent(Way way) {
        record Model(Op op, LongBinaryOperator whole, DoubleBinaryOperator real) {}
        for (Model model : List.of(
                new Model(Op.SUM, Long::sum, Double::sum),
                new Model(Op.MIN, Math::min, Math::min),
                new Model(Op.MAX, Math::max, Math::max))) {
            Tally[] mine = new Tally[300];
            Arrays.setAll(mine, i -> tally(me, i));
            Tally[] expected = new Tally[mine.length];
            Arrays.setAll(
                    expected,
                    i -> IntStream.range(0, ranks)
                            .mapToObj(rank -> tally(rank, i))
                            .reduce((a, b) -> combined(a, b, model.whole, model.real))
                            .orElseThrow());
            assertThat(world.allReduce(mine[0], model.op)).isEqualTo(expected[0]);

            Tally[] local = {tally(1, 5)};
            model.op.combine(Buf.of(new Tally[] {tally(0, 5)}), Buf.of(local));
            assertThat(local).containsExactly(combined(tally(0, 5), tally(1, 5), model.whole, model.real));

            Buf<Tally[]> data = way.hold(scope, Buf.of(mine));
            way.run(world, "allReduceInPlace", data, model.op);
            assertThat(data.toArray()).isEqualTo(expected);
        }
    }

    @Way.Each
    void recordsAreReducedByLocationOrByAFunction(Way way) {
        Buf<Lowest[]> lowest = way.hold(scope, Buf.of(new Lowest[] {new Lowest(me, me), new Lowest(1 - me, me)}));
        way.run(world, "allReduceInPlace", lowest, Op.MIN_LOC);
        assertThat(lowest.toArray()).containsExactly(new Lowest(0, 0), new Lowest(1 - last, last));

        Span[] spans = new Span[500];
        Arrays.setAll(spans, i -> new Span((byte) me, i, (byte) me));
        Buf<Span[]> data = way.hold(scope, Buf.of(spans.clone()));
        way.run(world, "allReduceInPlace", data, Op.of(Span.class, (a, b) -> new Span(a.first, a.sum + b.sum, b.last)));
        Arrays.setAll(spans, i -> new Span((byte) 0, (long) i * ranks, (byte) last));
        assertThat(data.toArray()).isEqualTo(spans);
    }

    @Test
    void paddedRecordsAreReducedInPlaceAtAnyRoot() {
        // With their padding, these would not fit the block that holds them packed.
        Span[] spans = new Span[100_000];
        Arrays.fill(spans, new Span((byte) me, 1, (byte) me));

        world.reduceInPlace(Buf.of(spans), Op.of(Span.class, (a, b) -> new Span(a.first, a.sum + b.sum, b.last)), last);

        assertThat(Arrays.stream(spans).distinct())
                .containsExactly(
                        me == last ? new Span((byte) 0, ranks, (byte) last) : new Span((byte) me, 1, (byte) me));
    }

    @Way.Each
    void aFunctionOnMemoryGetsWholeItemsAndTheGapsStay(Way way) {
        // Of each three ints with a gap after them, the first is the left's, the second a sum, the third the right's.
        Op op = Op.ofMemory((left, right, count) -> {
            for (int i = 0; i < count; i += 3) {
                right.setAtIndex(JAVA_INT, i, left.getAtIndex(JAVA_INT, i));
                right.setAtIndex(JAVA_INT, i + 1, left.getAtIndex(JAVA_INT, i + 1) + right.getAtIndex(JAVA_INT, i + 1));
            }
        });
        Datatype triple =
                scope.own(scope.own(Datatype.of(Type.INT).contiguous(3)).resized(0, 4 * Integer.BYTES));
        Buf<int[]> data = ints(way, joined(1000, i -> new int[] {me, i, me, -me}));
        way.run(world, "allReduceInPlace", triple.over(data, 1000), op);
        assertThat(data.toArray()).isEqualTo(joined(1000, i -> new int[] {0, i * ranks, last, -me}));
    }

    @Test
    void manyFunctionsAreInFlightAtOnce() {
        int[] values = array(20, _ -> 1);
        List<Request> requests = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            int extra = i;
            requests.add(world.nonblocking()
                    .allReduceInPlace(Buf.of(values).slice(i, 1), Op.ofInts((a, b) -> a + b + extra)));
        }
        Request.awaitAll(requests);
        assertThat(values).isEqualTo(array(values.length, i -> ranks + last * i));
    }

    @Test
    void aPersistentReductionsRecordsNeedBeThereOnlyAtItsStart() {
        assumePersistence();
        Lowest[] best = new Lowest[1];
        try (PersistentRequest request = world.persistent().allReduceInPlace(Buf.of(best), Op.MIN_LOC)) {
            assertThatIllegalArgumentException().isThrownBy(request::start).withMessageContaining("is null");
            best[0] = new Lowest(-me, me);
            request.start();
            request.await();
        }
        assertThat(best).containsExactly(new Lowest(-last, last));
    }
}
