package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.panampi.memory.Buf;
import io.github.panampi.shmem.Cmp;
import io.github.panampi.shmem.Context;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.SymDoubles;
import io.github.panampi.shmem.SymFloats;
import io.github.panampi.shmem.SymIntegers;
import io.github.panampi.shmem.SymInts;
import io.github.panampi.shmem.SymLongs;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

abstract class AtomicsChapter extends Chapter {
    private static final int ROUNDS = 100;

    @Test
    void everyTicketIsGivenOnce() {
        SymLongs counter = own(shmem.longs(1));
        SymInts drawn = own(shmem.ints((long) pes * ROUNDS));

        for (int i = 0; i < ROUNDS; i++) {
            drawn.inc(counter.fetchAdd(0, 1L, 0), me);
        }
        shmem.barrierAll();
        shmem.world().reduce(drawn, drawn, Reduction.SUM);

        assertThat(counter.get(0, 0)).isEqualTo((long) pes * ROUNDS);
        assertThat(drawn.local().toArray()).containsOnly(1);
    }

    @Test
    void atomicsOnLongsReturnTheOldValue() {
        SymLongs whole = own(shmem.longs(1));
        long high = 1L << 40;
        for (SymLongs cell : List.of(whole, whole.on(own(shmem.world().newContext())))) {
            cell.set(0, high, next);
            assertThat(cell.fetchInc(0, next)).isEqualTo(high);
            assertThat(cell.fetchAdd(0, high + 5, next)).isEqualTo(high + 1);
            assertThat(cell.fetchOr(0, 3, next)).isEqualTo(2 * high + 6);
            assertThat(cell.fetchAnd(0, ~2, next)).isEqualTo(2 * high + 7);
            assertThat(cell.fetchXor(0, 2 * high + 3, next)).isEqualTo(2 * high + 5);
            assertThat(cell.compareSwap(0, high + 6, 1, next)).isEqualTo(6);
            assertThat(cell.compareSwap(0, 6, -high, next)).isEqualTo(6);
            assertThat(cell.swap(0, 9, next)).isEqualTo(-high);
            assertThat(cell.fetch(0, next)).isEqualTo(9);
        }
    }

    @Test
    void atomicsOnIntsLeaveTheirNeighboursAlone() {
        SymInts whole = own(shmem.ints(3));
        for (SymInts cells : List.of(whole, whole.on(own(shmem.world().newContext())))) {
            for (int i = 0; i < 3; i++) {
                cells.set(i, -1, next);
                assertThat(cells.fetchInc(i, next)).isEqualTo(-1);
                assertThat(cells.fetchAdd(i, 6, next)).isZero();
                assertThat(cells.fetchOr(i, 3, next)).isEqualTo(6);
                assertThat(cells.fetchAnd(i, ~2, next)).isEqualTo(7);
                assertThat(cells.fetchXor(i, 3, next)).isEqualTo(5);
                assertThat(cells.compareSwap(i, 7, 1, next)).isEqualTo(6);
                assertThat(cells.compareSwap(i, 6, -4, next)).isEqualTo(6);
                assertThat(cells.compareSwap(i, -4, -5, next)).isEqualTo(-4);
                assertThat(cells.swap(i, -10 - i, next)).isEqualTo(-5);
            }
            assertThat(IntStream.range(0, 3).map(i -> cells.fetch(i, next))).containsExactly(-10, -11, -12);
        }
    }

    @Test
    void contendedCompareSwapsOnTwoHalvesOfAWordLoseNothing() {
        SymInts pair = own(shmem.ints(2));

        for (int i = 0; i < 2 * ROUNDS; i++) {
            int half = (me + i) % 2;
            int expected = 0;
            for (int seen; (seen = pair.compareSwap(half, expected, expected - 1, 0)) != expected; ) {
                expected = seen;
            }
        }
        shmem.barrierAll();

        assertThat(new int[] {pair.get(0, 0), pair.get(1, 0)}).containsOnly(-ROUNDS * pes);
    }

    @Test
    void updatesWithoutAResultAllLand() {
        for (Kind<?> kind : List.of(Kind.ALL.get(3), Kind.ALL.get(4))) {
            updates(kind, false);
            updates(kind, true);
        }
    }

    private <A> void updates(Kind<A> kind, boolean inContext) {
        try (SymIntegers<A> whole = (SymIntegers<A>) kind.allocate(shmem, 5);
                Context context = shmem.world().newContext()) {
            SymIntegers<A> cells = inContext ? whole.on(context) : whole;
            cells.local().copyFrom(kind.array(0, 0, -1, 1, 1));
            shmem.barrierAll();
            cells.inc(0, 0);
            cells.add(1, -3, 0);
            cells.and(2, ~(1L << me), 0);
            cells.or(3, 1L << me, 0);
            cells.xor(4, 1L << me, 0);
            context.quiet();
            shmem.barrierAll();

            Buf<A> all = kind.buffer(new long[5]);
            cells.get(0, all, 0);
            long bits = (1L << pes) - 1;
            kind.assertHolds(all, pes, -3L * pes, ~bits, bits, bits ^ 1);
        }
    }

    @Test
    void nonblockingAtomicsDeliverTheOldValueByTheNextQuiet() {
        nonblocking(Kind.ALL.get(3));
        nonblocking(Kind.ALL.get(4));
    }

    private <A> void nonblocking(Kind<A> kind) {
        SymIntegers<A> cell = (SymIntegers<A>) own(kind.allocate(shmem, 1));
        Buf<A> old = kind.buffer(new long[8]);
        List<Consumer<Buf<A>>> steps = List.of(
                into -> cell.swapNbi(0, -1, into, next),
                into -> cell.fetchIncNbi(0, into, next),
                into -> cell.fetchAddNbi(0, 6, into, next),
                into -> cell.fetchOrNbi(0, 3, into, next),
                into -> cell.fetchAndNbi(0, ~2, into, next),
                into -> cell.fetchXorNbi(0, 3, into, next),
                into -> cell.compareSwapNbi(0, 6, -9, into, next),
                into -> cell.fetchNbi(0, into, next));

        assertThatIllegalArgumentException().isThrownBy(() -> cell.fetchIncNbi(0, old, next));
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).accept(old.slice(i, 1));
            shmem.quiet();
        }

        kind.assertHolds(old, 0, -1, 0, 6, 7, 5, 6, -9);
    }

    @Test
    void floatsAndDoublesAreSwappedBitForBit() {
        SymFloats floats = own(shmem.floats(1));
        SymDoubles doubles = own(shmem.doubles(1));
        float[] oldFloats = new float[2];
        double[] oldDoubles = new double[2];

        floats.set(0, -0.0f, next);
        doubles.set(0, Double.MIN_VALUE, next);
        assertThat(Float.floatToRawIntBits(floats.swap(0, 1.5f, next))).isEqualTo(Integer.MIN_VALUE);
        assertThat(doubles.swap(0, -2.5, next)).isEqualTo(Double.MIN_VALUE);
        floats.swapNbi(0, 3.5f, Buf.of(oldFloats).slice(0, 1), next);
        doubles.swapNbi(0, 4.5, Buf.of(oldDoubles).slice(0, 1), next);
        shmem.quiet();
        floats.fetchNbi(0, Buf.of(oldFloats).slice(1, 1), next);
        doubles.fetchNbi(0, Buf.of(oldDoubles).slice(1, 1), next);
        shmem.quiet();

        assertThat(oldFloats).containsExactly(1.5f, floats.fetch(0, next)).endsWith(3.5f);
        assertThat(oldDoubles).containsExactly(-2.5, doubles.fetch(0, next)).endsWith(4.5);
    }

    @Test
    void aValueThatNoIntHoldsIsRefused() {
        SymInts cell = own(shmem.ints(1));

        assertThatIllegalArgumentException().isThrownBy(() -> cell.add(0, 1L << 32, next));
        assertThatIllegalArgumentException().isThrownBy(() -> cell.waitUntil(0, Cmp.EQ, 1L << 32));
    }
}
