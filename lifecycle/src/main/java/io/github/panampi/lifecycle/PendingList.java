package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.ScopeMemory;
import io.github.panampi.lifecycle.memory.Witness;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's operations in flight. Used from inside a call, so it locks only where calls may overlap.
 *
 * <p>A program may drop an operation or give it up, and then never tells when it is finished. So when the list has grown
 * long, or holds much memory, it is swept for those that are.
 */
public final class PendingList {
    /** A program that awaits its requests rarely gets this far, and so pays nothing. */
    private static final long LEAST_LOAD_TO_SWEEP = 1024;
    /** So many bytes weigh as much as one more operation. Their arrays must not fill more than an eighth of the heap. */
    private static final long BYTES_PER_WEIGHT =
            Math.min(64 << 10, Runtime.getRuntime().maxMemory() / 8 / LEAST_LOAD_TO_SWEEP);

    private @Nullable Pending newest;
    private long load;
    private long sweepAbove = LEAST_LOAD_TO_SWEEP;

    private @Nullable Runnable addingTheRest;

    PendingList() {}

    /** Notes that some operations are kept elsewhere, and what adds them here before the list is gone through. */
    public void keptApart(Runnable adding) {
        addingTheRest = adding;
    }

    /** Keeps an operation until it is removed. */
    public void add(Call call, Pending operation) {
        add(call, operation, 0);
    }

    /** Keeps an operation that holds so many bytes in copies or pinned arrays, until it is removed. */
    public void add(Call call, Pending operation, long bytes) {
        operation.weight = 1 + bytes / BYTES_PER_WEIGHT;
        boolean sweep;
        if (call.caller.concurrent) {
            synchronized (this) {
                operation.starter = call.caller;
                sweep = link(operation);
            }
        } else {
            sweep = link(operation);
        }
        if (sweep) {
            sweep(call, operation);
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

    /** Returns the last operation to start of those that are pending. Where calls may overlap, any thread may ask. */
    public synchronized @Nullable Pending newest() {
        return newest;
    }

    boolean isEmpty() {
        return newest == null;
    }

    /** Returns whether the caller must sweep. Until it has, nobody else is told to. */
    private boolean link(Pending operation) {
        operation.listed = true;
        operation.older = newest;
        if (newest != null) {
            newest.newer = operation;
        }
        newest = operation;
        load += operation.weight;
        if (load <= sweepAbove) {
            return false;
        }
        sweepAbove = Long.MAX_VALUE;
        return true;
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
        load -= operation.weight;
        operation.starter = null;
        operation.listed = false;
        operation.older = null;
        operation.newer = null;
    }

    private void sweep(Call call, Pending starting) {
        try (var _ = Witness.cleaningUp(Witness.CleanUp.SWEEP)) {
            for (Pending operation : all()) {
                Caller starter = operation.starter;
                // A thread that is inside a call may not have finished setting its operation up. It sweeps its own.
                if (!operation.equals(starting)
                        && (starter == null || starter.equals(call.caller) || starter.depth() == 0)) {
                    operation.reclaim(call);
                }
            }
        } finally {
            synchronized (this) {
                // Sweeps grow rarer as the list grows, so that their total cost stays linear.
                sweepAbove = Math.max(LEAST_LOAD_TO_SWEEP, 2 * load);
            }
        }
    }

    /** Gives up the operations on a scope's memory, and collects those given up before. */
    void abandonAllOn(Call call, ScopeMemory memory) {
        for (Pending operation : all()) {
            if (operation.holds(memory) || operation.abandoned()) {
                operation.abandon(call);
            }
        }
    }

    void abandonAll(Call call) {
        for (Pending operation : all()) {
            operation.abandon(call);
        }
    }

    void concludeAll(Call call) {
        for (Pending operation : all()) {
            operation.conclude(call);
        }
    }

    private List<Pending> all() {
        if (addingTheRest != null) {
            addingTheRest.run();
        }
        return oldestFirst();
    }

    private synchronized List<Pending> oldestFirst() {
        List<Pending> operations = new ArrayList<>();
        for (Pending operation = newest; operation != null; operation = operation.older) {
            operations.add(operation);
        }
        return operations.reversed();
    }
}
