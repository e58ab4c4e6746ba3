package io.github.panampi.tests.shmem;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.Cmp;
import io.github.panampi.shmem.Context;
import io.github.panampi.shmem.SignalOp;
import io.github.panampi.shmem.SymArray;
import io.github.panampi.shmem.SymBytes;
import io.github.panampi.shmem.SymInts;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.shmem.raw.shmem_h;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

abstract class AccessChapter extends Chapter {
    @Test
    void deviceMemoryIsRefusedByName() {
        SymLongs array = own(shmem.longs(1));
        Buf<long[]> device = Buf.onDevice(MemorySegment.ofAddress(4096).reinterpret(Long.BYTES), Type.LONG);
        String refusal = "OpenSHMEM cannot take long[1] in device memory";

        assertThatThrownBy(() -> array.put(0, device, next)).hasMessageContaining(refusal);
        assertThatThrownBy(() -> array.getNbi(0, device, next)).hasMessageContaining(refusal);
        assertThatThrownBy(() -> array.fetchIncNbi(0, device, next)).hasMessageContaining(refusal);
    }

    @Test
    void singleValuesOfEveryTypeTravelUnchanged() {
        SymBytes bytes = own(shmem.bytes(8));
        Context context = own(shmem.world().newContext());
        for (SymBytes raw : List.of(bytes, bytes.on(context))) {
            raw.put(1, (byte) (-1 - me), next);
            raw.asShorts().put(1, (short) (-300 - me), next);
            raw.asChars().put(2, (char) (0xFFF0 + me), next);
            context.quiet();
            shmem.barrierAll();
            assertThat(raw.get(1, next)).isEqualTo((byte) (-1 - me));
            assertThat(raw.asShorts().get(1, next)).isEqualTo((short) (-300 - me));
            assertThat(raw.asChars().get(2, next)).isEqualTo((char) (0xFFF0 + me));
            assertThat(raw.get(0, next)).isZero();
            assertThat(raw.asShorts().get(3, next)).isZero();
            shmem.barrierAll();

            raw.asInts().put(0, Integer.MIN_VALUE + me, next);
            raw.asFloats().put(1, -0.25f - me, next);
            context.quiet();
            shmem.barrierAll();
            assertThat(raw.asInts().get(0, me)).isEqualTo(Integer.MIN_VALUE + previous);
            assertThat(raw.asFloats().get(1, next)).isEqualTo(-0.25f - me);
            shmem.barrierAll();

            raw.asDoubles().put(0, Math.PI + me, next);
            context.quiet();
            shmem.barrierAll();
            assertThat(raw.asDoubles().get(0, next)).isEqualTo(Math.PI + me);
            assertThat(raw.asLongs().get(0, next)).isEqualTo(Double.doubleToLongBits(Math.PI + me));
            raw.asLongs().put(0, 0, next);
            context.quiet();
            shmem.barrierAll();
        }
    }

    @Test
    void rangesAndStridesOfEveryTypeTouchOnlyTheirElements() {
        Kind.ALL.forEach(kind -> rangesAndStrides(kind, false));
        Kind.ALL.forEach(kind -> rangesAndStrides(kind, true));
    }

    private <A> void rangesAndStrides(Kind<A> kind, boolean inContext) {
        try (SymArray<A> whole = kind.allocate(shmem, 12);
                Context context = shmem.world().newContext()) {
            SymArray<A> array = inContext ? whole.on(context) : whole;
            array.put(1, kind.buffer(me, -2), next);
            array.putNbi(3, kind.buffer(3, 4), next);
            array.putStrided(5, 3, kind.buffer(5, 99, 8, 99, 11), 2, 3, next);
            context.quiet();
            shmem.barrierAll();
            kind.assertHolds(array.local(), 0, previous, -2, 3, 4, 5, 0, 0, 8, 0, 0, 11);

            Buf<A> range = kind.buffer(7, 7, 7, 7);
            Buf<A> later = kind.buffer(7, 7);
            Buf<A> spread = kind.buffer(7, 7, 7, 7, 7, 7);
            array.get(1, range.slice(1, 2), next);
            array.getNbi(3, later, next);
            array.getStrided(5, 3, spread, 2, 3, next);
            context.quiet();
            shmem.quiet();
            kind.assertHolds(range, 7, me, -2, 7);
            kind.assertHolds(later, 3, 4);
            kind.assertHolds(spread, 5, 7, 8, 7, 11, 7);
        }
    }

    @Test
    void largeNonblockingTransfersWorkFromEveryKindOfMemory() {
        int count = 200_000;
        SymLongs array = own(shmem.longs(count));
        Scope scope = own(shmem.scope());
        try (Arena arena = Arena.ofConfined()) {
            List<Buf<long[]>> buffers = List.of(
                    Buf.of(new long[count]),
                    scope.allocate(Type.LONG, count),
                    Buf.of(arena.allocate(JAVA_LONG, count), Type.LONG),
                    own(shmem.longs(count)).local());
            for (Buf<long[]> buffer : buffers) {
                long[] values = Kind.values(count, i -> 31 * i + me + buffers.indexOf(buffer));
                buffer.copyFrom(values);
                array.putNbi(0, buffer, next);
                shmem.barrierAll();
                buffer.copyFrom(new long[count]);
                array.getNbi(0, buffer, next);
                shmem.barrierAll();
                assertThat(Arrays.mismatch(buffer.toArray(), values)).isEqualTo(-1);
            }
        }
    }

    @Test
    void thousandsOfNonblockingGetsEndAtOneQuiet() {
        SymLongs array = own(shmem.longs(2500));
        array.local().copyFrom(Kind.values(2500, i -> i + me));
        shmem.barrierAll();
        long[] fetched = new long[2500];

        for (int i = 0; i < fetched.length; i++) {
            array.getNbi(i, Buf.of(fetched).slice(i, 1), next);
        }
        shmem.quiet();

        assertThat(fetched).isEqualTo(Kind.values(2500, i -> i + next));
    }

    @Test
    void memoryMayBeClosedUnderANonblockingTransfer() {
        SymLongs array = shmem.longs(100_000);
        try (Scope scope = shmem.scope()) {
            Buf<long[]> source = scope.allocate(Type.LONG, 100_000);
            source.segment().fill((byte) 1);
            array.putNbi(0, source, next);
        }
        shmem.barrierAll();
        long[] last = new long[1];
        array.on(own(shmem.world().newContext())).getNbi(99_999, Buf.of(last), next);
        array.close();

        assertThat(last).containsExactly(0x0101010101010101L);
    }

    @Test
    void aFenceOrdersAtomicsAndPutsBeforeAFlag() {
        SymLongs cells = own(shmem.longs(3));
        for (int round = 1; round <= 50; round++) {
            cells.inc(0, next);
            cells.put(1, round, next);
            shmem.fence();
            cells.put(2, round, next);
            cells.waitUntil(2, Cmp.GE, round);
            assertThat(cells.get(0, me)).isGreaterThanOrEqualTo(round);
            assertThat(cells.get(1, me)).isGreaterThanOrEqualTo(round);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Polling yields, since the awaited PE may need this core.
    @Test
    void aFenceOfEitherKindOrdersARawPutBeforeATypedOne() {
        SymLongs cells = own(shmem.longs(2));
        for (int round = 1; round <= 50; round++) {
            if (me == 0) {
                shmem_h.shmem_long_p(cells.local().segment(), round, next);
                if (round % 2 == 0) {
                    shmem.fence();
                } else {
                    shmem_h.shmem_fence();
                }
                cells.put(1, round, next);
            }
            if (previous == 0) {
                // A get seldom lets the library deliver what it holds.
                while (cells.get(1, me) < round) {
                    Thread.yield();
                }
                assertThat(cells.get(0, me)).isGreaterThanOrEqualTo(round);
            }
        }
    }

    @Test
    void aSignalNeverArrivesBeforeItsData() {
        int count = 20_000;
        SymLongs data = own(shmem.longs(count));
        SymLongs signals = own(shmem.longs(2));
        Context context = own(shmem.world().newContext());
        for (int round = 1; round <= 16; round++) {
            long[] values = new long[count];
            Arrays.fill(values, round);
            SymLongs target = (round & 4) == 0 ? data : data.on(context);
            SignalOp op = (round & 2) == 0 ? SignalOp.SET : SignalOp.ADD;
            long value = op == SignalOp.SET ? round : 1;
            if ((round & 1) == 0) {
                target.putSignal(0, Buf.of(values), signals, 1, op, value, next);
            } else {
                target.putSignalNbi(0, Buf.of(values), signals, 1, op, value, next);
            }
            context.quiet();

            assertThat(signals.signalWaitUntil(1, Cmp.GE, round)).isEqualTo(round);
            assertThat(Arrays.mismatch(data.local().toArray(), values)).isEqualTo(-1);
            assertThat(signals.signalFetch(1)).isEqualTo(round);
            shmem.barrierAll();
        }
    }

    @Test
    void aLengthOfZeroMovesNothing() {
        SymInts none = own(shmem.ints(0));
        SymLongs signal = own(shmem.longs(1));
        Buf<int[]> empty = Buf.of(new int[0]);

        none.put(0, empty, next);
        none.get(0, empty, next);
        none.putNbi(0, empty, next);
        none.getNbi(0, empty, next);
        none.putStrided(0, 5, empty, 5, 0, next);
        none.getStrided(0, 5, empty, 5, 0, next);
        none.putSignal(0, empty, signal, 0, SignalOp.ADD, 3, next);
        shmem.barrierAll();

        assertThat(none.local().count()).isZero();
        assertThat(signal.signalFetch(0)).isEqualTo(3);
    }

    @Test
    void aTransferThatDoesNotFitMovesNothing() {
        SymLongs array = own(shmem.longs(4));
        Buf<long[]> three = Buf.of(new long[] {1, 2, 3});

        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> array.get(4, next))
                .withMessageContaining("PE " + me);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.put(-1, 1, next));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.put(1L << 61, 1, next));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.put(2, three, next));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.getNbi(Long.MAX_VALUE, three, next));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.slice(1, 2).put(0, three, next));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.putStrided(0, 2, three, 1, 3, next));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.putStrided(0, 1, three, 2, 3, next));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> array.putStrided(0, Long.MAX_VALUE, three, 1, 3, next));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> array.putSignal(0, three, array, 4, SignalOp.SET, 1, next));
        assertThatIllegalArgumentException().isThrownBy(() -> array.putStrided(3, -1, three, 1, 3, next));
        assertThatIllegalArgumentException().isThrownBy(() -> array.get(0, pes)).withMessageContaining("no PE " + pes);
        assertThatIllegalArgumentException().isThrownBy(() -> array.put(0, three, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> array.add(0, 1, pes));
        assertThatIllegalArgumentException().isThrownBy(() -> array.neighbour(pes));
        Buf<long[]> readOnly = Buf.of(three.segment().asReadOnly(), Type.LONG);
        assertThatIllegalArgumentException().isThrownBy(() -> array.get(0, readOnly, next));
        shmem.barrierAll();

        assertThat(array.local().toArray()).containsOnly(0);
        assertThat(three.toArray()).containsExactly(1, 2, 3);
    }

    @Test
    void anotherThreadIsRefusedEvenForASingleValue() {
        SymLongs cell = own(shmem.longs(1));
        List<Runnable> calls = List.of(() -> cell.put(0, 1, me), () -> cell.get(0, me), () -> cell.fetchAdd(0, 1, me));

        try (ExecutorService other = Executors.newSingleThreadExecutor()) {
            for (Runnable call : calls) {
                assertThatThrownBy(other.submit(call)::get).hasMessageContaining("FUNNELED");
            }
        }
        assertThat(cell.get(0, me)).isZero();
    }

    @Test
    void contextsCanBeOpenedAndClosedWithoutEnd() {
        SymLongs counter = own(shmem.longs(1));
        SymLongs view = counter;
        for (int i = 0; i < 100; i++) {
            try (Context first = shmem.world().newContext();
                    Context second = shmem.world().newContext()) {
                counter.on(first).inc(0, next);
                first.fence();
                view = counter.on(second);
                view.inc(0, next);
            }
        }
        shmem.barrierAll();

        SymLongs stale = view;
        assertThat(counter.get(0, me)).isEqualTo(200);
        assertThatIllegalStateException().isThrownBy(() -> stale.get(0, me)).withMessageContaining("context");
    }

    @Test
    void aStridedGetKeepsWhatAnotherThreadWritesBetweenItsElements() throws InterruptedException {
        SymLongs cells = own(shmem.longs(2));
        cells.local().copyFrom(new long[] {me + 1, -me - 1});
        shmem.barrierAll();
        long[] into = new long[100_001];
        Thread writer = Thread.ofPlatform().start(() -> {
            for (int pass = 0; pass < 50; pass++) {
                for (int i = 1; i < into.length - 1; i++) {
                    into[i]++;
                }
            }
        });
        do {
            cells.getStrided(0, 1, Buf.of(into), into.length - 1, 2, next);
        } while (writer.isAlive());
        writer.join();
        assertThat(new long[] {into[0], into[into.length - 1]}).containsExactly(next + 1, -next - 1);
        assertThat(Arrays.stream(into, 1, into.length - 1).sum()).isEqualTo(50L * (into.length - 2));
    }
}
