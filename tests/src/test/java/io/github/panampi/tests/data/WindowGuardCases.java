package io.github.panampi.tests.data;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Synchronization.Assertion;
import io.github.panampi.mpi.Window;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

abstract class WindowGuardCases extends Cases {
    /** So large that the C allocator unmaps it when it is freed. */
    private static final int MAPPED = 9 << 20;

    @Test
    void anOperationIsCheckedAgainstTheTargetsOwnSize() {
        try (Window<int[]> window = Window.allocate(world, Type.INT, me + 1);
                Datatype backwards = Datatype.of(Type.INT).vector(2, 1, -2);
                Epoch _ = window.fence()) {
            window.put(inScope(1), next, next);
            fails(IndexOutOfBoundsException.class, "rank " + next, () -> window.put(inScope(1, 2), next, next));
            for (long index : new long[] {-1, next + 1, Long.MAX_VALUE, 1L << 62}) {
                assertThrows(IndexOutOfBoundsException.class, () -> window.get(inScope(1), next, index));
            }
            assertThrows(
                    IndexOutOfBoundsException.class, () -> window.as(backwards).put(inScope(1, 2), next, 0));
            fails(IllegalArgumentException.class, "not a rank", () -> window.put(inScope(1), ranks, 0));
            fails(IllegalArgumentException.class, "window of int", () -> window.put(Buf.of(new float[1]), next, 0));
            fails(
                    IllegalArgumentException.class,
                    "predefined",
                    () -> window.accumulate(inScope(1), next, 0, Op.ofInts(Integer::sum)));
            fails(IllegalArgumentException.class, "NO_OP", () -> window.accumulate(inScope(1), next, 0, Op.NO_OP));
        }
    }

    @Test
    void aCallOutsideItsEpochIsRefused() {
        try (Window<int[]> window = Window.allocate(world, Type.INT, 1)) {
            Executable put = () -> window.put(inScope(1), next, 0);
            fails(IllegalStateException.class, "No epoch", put);
            fails(IllegalStateException.class, "needs a lock", window::flushAll);
            try (Epoch _ = window.fence()) {
                window.put(inScope(1), next, 0);
                fails(IllegalStateException.class, "needs a lock", () -> window.rput(inScope(1), next, 0));
                fails(IllegalStateException.class, "waiting for a fence", () -> window.lock(next));
                fails(IllegalStateException.class, "NO_PRECEDE", () -> window.fence(Assertion.NO_PRECEDE));
            }
            fails(IllegalStateException.class, "No epoch", put);
            try (Epoch _ = window.lockShared(me)) {
                fails(IllegalStateException.class, "Another epoch", () -> window.lock(me));
                fails(IllegalStateException.class, "Another epoch", window::lockAll);
                fails(IllegalStateException.class, "inside a lock", window::fence);
                if (ranks > 1) {
                    fails(IllegalStateException.class, "No epoch", put);
                }
            }
            fails(IllegalArgumentException.class, "NO_PUT", () -> window.lockAll(Assertion.NO_PUT));
        }
    }

    @Test
    void oneRanksBadSizeIsRefusedOnAll() {
        fails(IllegalArgumentException.class, "Rank 0", () -> Window.allocate(world, Type.INT, me == 0 ? -1 : 1));
        fails(IllegalArgumentException.class, "Rank 0", () -> Window.allocate(world, Type.INT, me == 0 ? 1L << 48 : 1));
    }

    @Test
    void memoryThatCouldBeFreedIsNoWindow() {
        fails(IllegalArgumentException.class, "Scope", () -> Window.create(world, Buf.of(new int[1])));
        try (Arena arena = Arena.ofShared()) {
            fails(IllegalArgumentException.class, "Scope", () -> Window.create(world, Buf.bytes(arena.allocate(8))));
        }
    }

    @Test
    void closingScopesUnderAWindowAndItsOperationsLosesNothing(Mpi mpi) {
        Scope exposed = mpi.scope();
        try (Window<int[]> window = Window.create(world, exposed.allocate(Type.INT, MAPPED))) {
            exposed.close();
            try (Epoch _ = window.fence();
                    Scope origin = mpi.scope()) {
                Buf<int[]> data = origin.allocate(Type.INT, MAPPED);
                data.segment().setAtIndex(JAVA_INT, MAPPED - 1, me + 1);
                window.put(data, next, 0);
            }
            int[] last = new int[1];
            try (Epoch _ = window.fence()) {
                window.get(Buf.of(last), next, MAPPED - 1);
            }
            assertEquals(me + 1, last[0]);
        }
    }

    @Test
    void aFlushCompletesOperationsInPlaceAndOnCopiesAlike(Mpi mpi) {
        Buf<int[]> inPlace = inScope(0);
        int[] copied = new int[1];
        Window<int[]> window = Window.create(world, inScope(me + 1, 0));
        try (window;
                Epoch _ = window.lockAll()) {
            window.get(inPlace, next, 0);
            window.get(Buf.of(copied), next, 0);
            window.flush(next);
            assertEquals(List.of(next + 1, next + 1), List.of(inPlace.toArray()[0], copied[0]));

            Buf<int[]> gone;
            try (Scope origin = mpi.scope()) {
                gone = origin.allocate(Type.INT, MAPPED).slice(0, 1);
                gone.copyFrom(new int[] {7});
                window.put(gone, next, 1);
            }
            window.flush(next);
            window.get(inPlace, next, 1);
            window.flush(next);
            assertEquals(7, inPlace.toArray()[0]);

            Buf<int[]> readOnly = Buf.of(inPlace.segment().asReadOnly(), Type.INT);
            fails(IllegalArgumentException.class, "read-only", () -> window.get(readOnly, next, 0));
            fails(IllegalStateException.class, "closed", () -> window.put(gone, next, 1));
        }
        fails(IllegalStateException.class, "closed", () -> window.put(inPlace, next, 0));
        fails(IllegalStateException.class, "closed", () -> window.flush(next));
    }

    @Test
    void closingAWindowCompletesWhatIsOpen() {
        int[] fenced = new int[1];
        int[] requested = new int[1];
        Window<int[]> first = Window.create(world, inScope(me + 1));
        first.fence();
        first.get(Buf.of(fenced), next, 0);
        first.close();
        Window<int[]> second = Window.create(world, inScope(me + 1));
        Epoch lock = second.lockAll();
        Request request = second.rget(Buf.of(requested), next, 0);
        second.close();
        lock.close();
        request.await();
        assertEquals(List.of(next + 1, next + 1), List.of(fenced[0], requested[0]));
        fails(IllegalStateException.class, "closed", second::lockAll);
    }

    @Test
    void aRankThatSurvivesAnExceptionCatchesUpWithTheOthers() {
        Buf<int[]> memory = inScope(0);
        try (Window<int[]> window = Window.create(world, memory);
                Epoch _ = window.fence()) {
            window.put(Buf.of(new int[] {me + 1}), next, 0);
            if (me == 0) {
                throw new ArithmeticException();
            }
        } catch (ArithmeticException survived) {
            assertEquals(0, me);
        }
        world.barrier();
        assertArrayEquals(new int[] {previous + 1}, memory.toArray());
    }

    @Test
    void aWindowThatRefusesToCloseKeepsItsMemory() {
        try (Window<int[]> window = Window.allocate(world, Type.INT, 1)) {
            Buf<int[]> local = window.local();
            local.copyFrom(new int[] {7});
            fails(
                    CompletionException.class,
                    "FUNNELED",
                    () -> CompletableFuture.runAsync(window::close).join());
            assertArrayEquals(new int[] {7}, local.toArray());
        }
    }
}
