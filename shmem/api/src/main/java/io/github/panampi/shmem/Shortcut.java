package io.github.panampi.shmem;

import static io.github.panampi.shmem.Native.enter;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Lets single values reach a neighbour's part of one allocation without entering the runtime, which would take longer
 * than they do. It is only for the thread of level FUNNELED, with no tool attached, and for work that never waits.
 *
 * <p>An allocation is always freed before finalize, so keeping it open keeps the library alive too.
 */
final class Shortcut {
    /** For views on a context, which could be closed. */
    static final Shortcut NONE = new Shortcut(null, new long[0], false);

    /** Whether puts and gets are stores and loads, and not calls of the library. */
    final boolean direct;

    private final @Nullable Thread thread;
    private final long[] shifts;
    private volatile boolean open = true;
    /** Written by the one thread alone; {@link #awaitLeaving} says how another may read it. */
    private boolean inside;

    private int readsLeft = Progress.READS_BETWEEN;

    Shortcut(@Nullable Thread thread, long[] shifts, boolean direct) {
        this.thread = thread;
        this.shifts = shifts;
        this.direct = direct;
    }

    /** Returns a PE's {@link Heap#shift}, which {@link #leave} must follow, or {@link Heap#FAR} to go the long way. */
    @SuppressWarnings("ReferenceEquality")
    long enter(int pe) {
        if (thread != Thread.currentThread() || pe < 0 || pe >= shifts.length || shifts[pe] == Heap.FAR) {
            return Heap.FAR;
        }
        long shift = shifts[pe];
        inside = true;
        VarHandle.storeStoreFence();
        if (!open) {
            inside = false;
            return Heap.FAR;
        }
        return shift;
    }

    /** Enters for a read, unless it is time for the long way, where a polling loop makes progress. */
    long enterToRead(int pe) {
        return thread == null || --readsLeft < 0 ? Heap.FAR : enter(pe);
    }

    /** Tells, on the long way, whether {@link #enterToRead} sent a read there to make progress. */
    boolean progressIsDue() {
        if (readsLeft >= 0) {
            return false;
        }
        readsLeft = Progress.READS_BETWEEN;
        return true;
    }

    /** With the volatile read in {@link #enter}, this keeps the JIT from moving an access, as out of a polling loop. */
    void leave() {
        VarHandle.releaseFence();
        inside = false;
    }

    void close() {
        open = false;
    }

    /** Waits for the thread to leave. Call it after {@link #close} and the handshake of closing a shared arena. */
    void awaitLeaving() {
        while (inside) {
            Thread.onSpinWait();
            VarHandle.acquireFence();
        }
    }
}
