package io.github.panampi.shmem.internal.rma;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Lane;
import io.github.panampi.shmem.internal.core.Native;
import io.github.panampi.shmem.internal.core.Progress;
import io.github.panampi.shmem.internal.heap.Heap;

/**
 * Lets single values reach a neighbour on the runtime's {@link Lane}, since an ordinary call would take longer than they
 * do. It is only for the default context, for work that never waits, and with no tool attached.
 *
 * <p>What cannot change is in constants, so that the JIT lifts its checks out of a loop.
 */
public final class SameHostPath {
    private static final Lane LANE = Native.RUNTIME.lane();
    private static final Thread THREAD = LANE.thread();
    private static final long[] SHIFTS = Heap.shiftsOfThisProcess();

    private static final int FIRST_NEAR;
    private static final int LAST_NEAR;
    /** Whether all PEs between those two are near, as launchers place them unless told otherwise. */
    private static final boolean GAPLESS;

    /** Threads may race on this, which only moves the moment of progress. */
    private static int readsLeft = Progress.READS_BETWEEN;

    static {
        int first = 0;
        int last = -1;
        int near = 0;
        for (int pe = 0; pe < SHIFTS.length; pe++) {
            if (SHIFTS[pe] != Heap.FAR) {
                first = near++ == 0 ? pe : first;
                last = pe;
            }
        }
        FIRST_NEAR = first;
        LAST_NEAR = last;
        GAPLESS = near == last - first + 1;
    }

    private SameHostPath() {}

    /** Returns a ticket for an array that the present call has found open. */
    public static long ticket() {
        return LANE.ticket();
    }

    /** Tells whether the array that holds a ticket can reach a PE now. If so, {@link #leave} must follow. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean enter(long ticket, int pe) {
        return Thread.currentThread() == THREAD
                && pe >= FIRST_NEAR
                && pe <= LAST_NEAR
                && (GAPLESS || SHIFTS[pe] != Heap.FAR)
                && LANE.enter(ticket);
    }

    /** Enters for a read, which may be one turn of a polling loop. */
    public static boolean enterToRead(long ticket, int pe) {
        if (--readsLeft < 0) {
            makeProgress();
        }
        return enter(ticket, pe);
    }

    private static void makeProgress() {
        readsLeft = Progress.READS_BETWEEN;
        try (Call _ = Native.enter()) {
            Progress.make();
        }
    }

    /** Returns the {@link Heap#shift} of a PE that was entered for. */
    public static long shift(int pe) {
        return SHIFTS[pe];
    }

    /** The lane's fences also keep the JIT from moving an access, as out of a polling loop. */
    public static void leave() {
        LANE.leaveEmptyHanded();
    }
}
