package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.ScopeMemory;
import org.jspecify.annotations.Nullable;

/** An operation that outlives its call. The runtime keeps it, and so its memory, however the program drops it. */
public abstract class Pending {
    @Nullable Pending older;

    @Nullable Pending newer;

    boolean listed;

    /** For subclasses, which join the runtime with {@link PendingList#add}. */
    protected Pending() {}

    /** Tells whether the operation uses a scope's memory in place. */
    protected abstract boolean holds(ScopeMemory memory);

    /** Tells whether the program has given the operation up while the library still works on it. */
    protected abstract boolean abandoned();

    /** Gives the operation up without waiting. It leaves the list once the library is done with its memory. */
    protected abstract void abandon(Call call);

    /** Ends the operation for good, since the native finalize comes next. */
    protected abstract void conclude(Call call);
}
