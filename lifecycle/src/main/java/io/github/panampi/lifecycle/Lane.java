package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.AsymmetricFence;
import io.github.panampi.lifecycle.memory.LaneMemory;
import io.github.panampi.lifecycle.memory.Witness;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A quicker way into a runtime than a {@link Call}, for the few operations whose latency is a matter of nanoseconds.
 *
 * <p>It guards the same things, but only in the commonest state: one thread makes all calls, and nothing is closing. So
 * it is one object, which its users keep in a {@code static final} field, and entering is a store to a known address. In
 * any other state {@link #enter} says no, and a {@code Call} does the work or gives the reason.
 *
 * {@snippet :
 * if (LANE.enter()) {
 *     try {
 *         ...
 *     } finally {
 *         LANE.leave();
 *     }
 * }
 * }
 */
public final class Lane extends LaneMemory {
    /** A ticket that never admits. */
    public static final long NO_TICKET = -1;

    private static final long CLOSED = 0;
    private static final int OUTSIDE = 0;
    private static final int ENTERED = 1;
    private static final int MARKED = 2;

    private final Thread thread = Thread.currentThread();
    private long issued;
    /** The ticket that is valid now. */
    private volatile long valid = CLOSED;
    /** Written by its thread alone, but for {@link #mark}; see {@link AsymmetricFence} for how others read it. */
    private int inside = OUTSIDE;

    private int insideBeforeBar;

    /** A class of its own, so that a short job does not make the handle. */
    private static final class Marking {
        static final VarHandle INSIDE = ConstantBootstraps.fieldVarHandle(
                MethodHandles.lookup(), "inside", VarHandle.class, Lane.class, int.class);

        private Marking() {}
    }

    Lane() {}

    /** Returns the one thread that can enter. */
    public Thread thread() {
        return thread;
    }

    /** Enters if that is possible now. Until {@link #leave}, the runtime and its resources cannot be closed. */
    @SuppressWarnings("ReferenceEquality")
    public boolean enter() {
        if (thread != Thread.currentThread() || inside != OUTSIDE) {
            return false;
        }
        inside = ENTERED;
        AsymmetricFence.light();
        return valid != CLOSED || turnBack();
    }

    /**
     * Returns a ticket that is valid until any resource is closed. Taken inside a call that has checked some resources,
     * it stands for those checks.
     */
    public long ticket() {
        long now = valid;
        return now == CLOSED ? NO_TICKET : now;
    }

    /** Enters if a ticket is still valid. The caller must be the {@link #thread}, and not be inside already. */
    public boolean enter(long ticket) {
        inside = ENTERED;
        AsymmetricFence.light();
        return valid == ticket || turnBack();
    }

    private boolean turnBack() {
        inside = OUTSIDE;
        return false;
    }

    /** Leaves, and gives back the memory that was passed. */
    public void leave() {
        giveBack();
        leaveEmptyHanded();
    }

    /** Leaves after a call that was passed no memory. */
    public void leaveEmptyHanded() {
        Witness.callEnded();
        AsymmetricFence.light();
        inside = OUTSIDE;
    }

    /** Keeps a callback on this lane's thread out, by looking occupied, or ends that. */
    void bar(boolean barred) {
        if (barred) {
            insideBeforeBar = inside;
        }
        inside = barred ? ENTERED : insideBeforeBar;
    }

    /** Tells the {@link StallWatch} whether the thread is in another call than at the last time. */
    boolean mark() {
        boolean entered = inside == ENTERED;
        if (entered) {
            Marking.INSIDE.compareAndSet(this, ENTERED, MARKED);
        }
        return entered;
    }

    /** Voids all tickets. The gate calls this under its lock. */
    void renew(boolean open) {
        valid = open ? ++issued : CLOSED;
    }

    /** Tells whether the thread is inside. */
    public boolean occupied() {
        AsymmetricFence.light();
        boolean seen = inside != OUTSIDE;
        // Whoever finds the lane empty goes on to read what its thread has written there.
        VarHandle.acquireFence();
        return seen;
    }
}
