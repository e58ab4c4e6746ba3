package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.ScopeMemory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A runtime's operations in flight. Used from inside a call, so it locks only where calls may overlap. */
public final class PendingList {
    private static final int FEWEST_TO_SWEEP = 64;

    private @Nullable Pending newest;
    private int abandonedSinceSweep;
    private int sweepAfter = FEWEST_TO_SWEEP;

    PendingList() {}

    /** Keeps an operation until it is removed. */
    public void add(Call call, Pending operation) {
        if (call.caller.concurrent) {
            synchronized (this) {
                link(operation);
            }
        } else {
            link(operation);
        }
    }

    /** Drops an operation that the library is done with. */
    public void remove(Call call, Pending operation) {
        if (call.caller.concurrent) {
            synchronized (this) {
                unlink(operation);
            }
        } else {
            unlink(operation);
        }
    }

    boolean isEmpty() {
        return newest == null;
    }

    private void link(Pending operation) {
        operation.listed = true;
        operation.older = newest;
        if (newest != null) {
            newest.newer = operation;
        }
        newest = operation;
    }

    private void unlink(Pending operation) {
        if (!operation.listed) {
            return;
        }
        Pending older = operation.older;
        Pending newer = operation.newer;
        if (older != null) {
            older.newer = newer;
        }
        if (newer != null) {
            newer.older = older;
        } else {
            newest = older;
        }
        operation.listed = false;
        operation.older = null;
        operation.newer = null;
    }

    /** Notes that an operation was given up unfinished, and now and then collects those that have finished since. */
    public void noteAbandoned(Call call) {
        synchronized (this) {
            if (++abandonedSinceSweep < sweepAfter) {
                return;
            }
            abandonedSinceSweep = 0;
        }
        for (Pending operation : oldestFirst()) {
            if (operation.abandoned()) {
                operation.abandon(call);
            }
        }
        synchronized (this) {
            // Sweeps grow rarer as the list grows, so that their total cost stays linear.
            sweepAfter = Math.max(FEWEST_TO_SWEEP, oldestFirst().size());
        }
    }

    /** Gives up the operations on a scope's memory, and collects those given up before. */
    void abandonAllOn(Call call, ScopeMemory memory) {
        for (Pending operation : oldestFirst()) {
            if (operation.holds(memory) || operation.abandoned()) {
                operation.abandon(call);
            }
        }
    }

    void concludeAll(Call call) {
        for (Pending operation : oldestFirst()) {
            operation.conclude(call);
        }
    }

    private synchronized List<Pending> oldestFirst() {
        List<Pending> operations = new ArrayList<>();
        for (Pending operation = newest; operation != null; operation = operation.older) {
            operations.add(operation);
        }
        return operations.reversed();
    }
}
