package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.ScopeMemory;
import org.jspecify.annotations.Nullable;

/** An operation that outlives its call. The runtime keeps it, and so its memory, however the program drops it. */
public abstract class Pending {
    @Nullable
    Pending older;

    @Nullable
    Pending newer;

    /** The thread that started it, where calls may overlap. */
    @Nullable
    Caller starter;

    /** Its share of the list's load. */
    long weight;

    boolean listed;
    private boolean claimed;

    /** For subclasses, which join the runtime with {@link PendingList#add}. */
    protected Pending() {}

    /** Takes the operation for one call's use, unless it is taken. A native request must not be used twice at once. */
    public final boolean claim(Call call) {
        if (call.caller.concurrent) {
            synchronized (this) {
                return take();
            }
        }
        return take();
    }

    private boolean take() {
        boolean free = !claimed;
        claimed = true;
        return free;
    }

    /** Ends a {@link #claim}. */
    public final void unclaim(Call call) {
        if (call.caller.concurrent) {
            synchronized (this) {
                claimed = false;
            }
        } else {
            claimed = false;
        }
    }

    /**
     * Frees what the operation holds if the library is done with it, unless a call is using it. A thread that comes to
     * claim it meanwhile waits, since the program has done nothing wrong.
     */
    public final synchronized void reclaim(Call call) {
        if (listed && take()) {
            try {
                freeIfFinished(call);
            } finally {
                claimed = false;
            }
        }
    }

    /** Tells any thread whether a wait for the operation would return at once. One that a call is using is not settled. */
    public final synchronized boolean settled(Call call) {
        if (!take()) {
            return false;
        }
        try {
            return !listed || abandoned() || finished(call);
        } finally {
            claimed = false;
        }
    }

    /** Tells whether the library is done with the operation. The program's next wait must still report it. */
    protected boolean finished(Call call) {
        return true;
    }

    /** Does the work of {@link #reclaim}. The program may still have the operation, and must notice no difference. */
    protected void freeIfFinished(Call call) {}

    /** Tells whether the operation uses a scope's memory in place. */
    protected abstract boolean holds(ScopeMemory memory);

    /** Tells whether the program has given the operation up while the library still works on it. */
    protected abstract boolean abandoned();

    /** Gives the operation up without waiting. It leaves the list once the library is done with its memory. */
    protected abstract void abandon(Call call);

    /** Ends the operation for good, since the native finalize comes next. */
    protected abstract void conclude(Call call);
}
