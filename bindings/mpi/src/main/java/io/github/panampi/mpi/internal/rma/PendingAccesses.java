package io.github.panampi.mpi.internal.rma;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Holds;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a window's operations that no flush or epoch has completed yet.
 *
 * <p>Operations are numbered, because one thread's flush does not complete what another starts meanwhile.
 */
final class PendingAccesses {
    private final @Nullable Target[] targets;
    private final List<Target> busy = new ArrayList<>();
    private final DirectAccess direct;
    private long issued;
    private boolean deferring;
    private @Nullable RuntimeException deferred;

    private static final class Target {
        final Holds holds = new Holds();
        final ArrayDeque<Frame> staged = new ArrayDeque<>();
        long latest;
        boolean listed;
    }

    PendingAccesses(int ranks, DirectAccess direct) {
        this.direct = direct;
        targets = new Target[ranks];
    }

    /**
     * Returns where the next operation on a rank keeps scopes. The caller holds the monitor, or is on the lane, until {@link
     * #started}.
     */
    Holds holds(int rank) {
        return target(rank).holds;
    }

    /** Notes an operation, with the frame of its copies if it has any. */
    void started(int rank, @Nullable Frame copies) {
        Target target = target(rank);
        target.latest = ++issued;
        if (copies != null) {
            copies.setNumber(issued);
            target.staged.addLast(copies);
        }
    }

    private Target target(int rank) {
        Target target = targets[rank];
        if (target == null) {
            target = new Target();
            targets[rank] = target;
        }
        if (!target.listed) {
            target.listed = true;
            busy.add(target);
        }
        return target;
    }

    /** Returns the number of the latest operation that this thread knows of, which needs no lock. */
    long issued() {
        return issued;
    }

    /** Tells the thread on the lane whether operations on a rank use copies, which only {@link #complete} ends. */
    boolean hasCopies(int rank) {
        Target target = targets[rank];
        return target != null && !target.staged.isEmpty();
    }

    /** Does what {@link #complete} does for operations without copies, on the lane. */
    void letGo(int rank, long upTo) {
        Target target = targets[rank];
        if (target != null && target.latest <= upTo) {
            target.holds.release();
        }
    }

    /** Copies back and lets go what a rank's operations up to a number have used. */
    synchronized void complete(Call call, int rank, long upTo) {
        direct.complete(rank);
        Target target = targets[rank];
        RuntimeException failure = target == null ? null : complete(call, target, upTo, null);
        report(failure);
    }

    /** Does the same for all ranks. */
    synchronized void completeAll(Call call, long upTo) {
        direct.completeAll();
        RuntimeException failure = null;
        int kept = 0;
        for (int i = 0; i < busy.size(); i++) {
            Target target = busy.get(i);
            failure = complete(call, target, upTo, failure);
            target.listed = target.latest > upTo;
            if (target.listed) {
                busy.set(kept++, target);
            }
        }
        while (busy.size() > kept) {
            busy.removeLast();
        }
        report(failure);
    }

    private void report(@Nullable RuntimeException failure) {
        if (failure != null && !deferring) {
            throw failure;
        }
        deferred = deferred == null ? failure : deferred;
    }

    /** Keeps failures to copy back for {@link #finish}, since the other ranks wait for this one to free the window. */
    synchronized void deferFailures() {
        deferring = true;
    }

    /** Lets all memory go once the window is freed, and throws what was deferred. */
    synchronized void finish(Call call) {
        completeAll(call, issued);
        if (deferred != null) {
            throw deferred;
        }
    }

    /** One buffer whose arena has closed must not keep the others' results away, so the first failure is returned. */
    private static @Nullable RuntimeException complete(
            Call call, Target target, long upTo, @Nullable RuntimeException earlier) {
        RuntimeException failure = earlier;
        while (!target.staged.isEmpty() && target.staged.getFirst().number() <= upTo) {
            Frame frame = target.staged.removeFirst();
            try {
                frame.copyBack();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            } finally {
                call.recycle(frame);
            }
        }
        if (target.latest <= upTo) {
            target.holds.release();
        }
        return failure;
    }
}
