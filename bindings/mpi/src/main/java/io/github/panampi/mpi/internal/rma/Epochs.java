package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_LOCK_EXCLUSIVE;
import static io.github.panampi.raw.neutral.Constants.MPI_LOCK_SHARED;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_NOPRECEDE;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_NOSUCCEED;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Synchronization.Assertion;
import io.github.panampi.mpi.internal.comm.NativeGroup;
import io.github.panampi.raw.neutral.Calls.MPI_Win_complete;
import io.github.panampi.raw.neutral.Calls.MPI_Win_fence;
import io.github.panampi.raw.neutral.Calls.MPI_Win_lock;
import io.github.panampi.raw.neutral.Calls.MPI_Win_lock_all;
import io.github.panampi.raw.neutral.Calls.MPI_Win_post;
import io.github.panampi.raw.neutral.Calls.MPI_Win_start;
import io.github.panampi.raw.neutral.Calls.MPI_Win_test;
import io.github.panampi.raw.neutral.Calls.MPI_Win_unlock;
import io.github.panampi.raw.neutral.Calls.MPI_Win_unlock_all;
import io.github.panampi.raw.neutral.Calls.MPI_Win_wait;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_fence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Knows which epochs a window has open. The libraries do not all check that, and some crash or hang on a mistake.
 *
 * <p>This object's monitor guards the state, and is never held while a synchronization waits. The checks of a
 * single operation only read, and do without it: a program that is right has ordered them after the epoch's start.
 */
public final class Epochs {
    private enum Kind {
        FENCE,
        LOCK,
        LOCK_ALL,
        START,
        POST
    }

    private final MemoryWindow<?> window;
    private final PendingAccesses outstanding;
    /** The lock and start epochs. */
    private final List<Open> accesses = new ArrayList<>();
    /** The lock or start epoch that covers each rank. */
    private final @Nullable Open[] covering;

    private @Nullable Open fence;
    private @Nullable Open exposure;
    private boolean everFenced;
    /** As in C, a fence begins an epoch only if an operation follows it before any other epoch begins. */
    private boolean afterFence;

    private boolean usedSinceFence;

    Epochs(MemoryWindow<?> window, PendingAccesses outstanding, int ranks) {
        this.window = window;
        this.outstanding = outstanding;
        this.covering = new Open[ranks];
    }

    public sealed class Open implements Epoch {
        private final Kind kind;
        private final int[] ranks;
        private volatile boolean closed;

        private Open(Kind kind, int... ranks) {
            this.kind = kind;
            this.ranks = ranks;
        }

        @Override
        public final void close() {
            if (closed || !RUNTIME.usable()) {
                return;
            }
            if (kind == Kind.LOCK || kind == Kind.LOCK_ALL) {
                try (Call call = enter()) {
                    end(call, this);
                }
            } else {
                new Ending(this).close();
            }
        }
    }

    public final class Posted extends Open implements Epoch.Exposure {
        private Posted() {
            super(Kind.POST);
        }

        @Override
        public boolean test() {
            try (Call call = enter()) {
                if (!super.closed) {
                    long done = call.alloc(Integer.BYTES);
                    check(MPI_Win_test.call(window.handle(call), done));
                    if (Mem.getInt(done) != 0) {
                        forget(this);
                    }
                }
                return super.closed;
            }
        }
    }

    /** The end of an epoch that waits for other ranks, which a failing rank must not enter. */
    private final class Ending extends Resource {
        private final Open epoch;

        Ending(Open epoch) {
            super(window.owner());
            this.epoch = epoch;
        }

        @Override
        protected void release(Call call) {
            end(call, epoch);
        }
    }

    public Epoch fence(Assertion... assertions) {
        int mode = Assertions.ofFence(assertions);
        try (Call call = enter()) {
            long handle = window.handle(call);
            Open epoch;
            synchronized (this) {
                checkNoOtherEpoch();
                if (usedSinceFence && (mode & MPI_MODE_NOPRECEDE) != 0) {
                    throw misplaced("A fence with NO_PRECEDE cannot complete the operations before it");
                }
                epoch = fence == null ? new Open(Kind.FENCE) : fence;
                fence = epoch;
                if ((mode & MPI_MODE_NOSUCCEED) != 0) {
                    forget(epoch);
                }
            }
            runFence(call, handle, mode);
            return epoch;
        }
    }

    private synchronized void checkNoOtherEpoch() {
        if (!accesses.isEmpty() || exposure != null) {
            throw misplaced("A fence cannot come inside a lock, start or post epoch: close that first");
        }
    }

    private void runFence(Call call, long handle, int mode) {
        long issued = outstanding.issued();
        check(MPI_Win_fence.call(mode, handle));
        synchronized (this) {
            everFenced = true;
            afterFence = (mode & MPI_MODE_NOSUCCEED) == 0;
            usedSinceFence = false;
            window.epochBegins();
        }
        outstanding.completeAll(call, issued);
    }

    public Epoch lock(int rank, boolean exclusive, Assertion... assertions) {
        int mode = Assertions.ofAccess("a lock", assertions);
        try (Call call = enter()) {
            long handle = window.handle(call);
            if (rank == Comm.PROC_NULL) {
                Open nothing = new Open(Kind.LOCK);
                nothing.closed = true;
                return nothing;
            }
            Open epoch = admit(new Open(Kind.LOCK, window.checkRank(rank)));
            return begun(
                    epoch, MPI_Win_lock.call(exclusive ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, rank, mode, handle));
        }
    }

    public Epoch lockAll(Assertion... assertions) {
        int mode = Assertions.ofAccess("a lock", assertions);
        try (Call call = enter()) {
            long handle = window.handle(call);
            Open epoch = admit(
                    new Open(Kind.LOCK_ALL, IntStream.range(0, covering.length).toArray()));
            return begun(epoch, MPI_Win_lock_all.call(mode, handle));
        }
    }

    public Epoch start(NativeGroup targets, Assertion... assertions) {
        int mode = Assertions.ofAccess("a start", assertions);
        try (Call call = enter()) {
            long handle = window.handle(call);
            long group = targets.handle(call);
            int[] ranks = window.ranksOf(call, group);
            synchronized (this) {
                if (exposure == null && Arrays.stream(ranks).anyMatch(rank -> rank == window.rank)) {
                    throw misplaced("A rank that starts an epoch on itself must post first, or it would wait for ever");
                }
            }
            return begun(admit(new Open(Kind.START, ranks)), MPI_Win_start.call(group, mode, handle));
        }
    }

    public Epoch.Exposure post(NativeGroup origins, Assertion... assertions) {
        int mode = Assertions.ofPost(assertions);
        try (Call call = enter()) {
            long handle = window.handle(call);
            long group = origins.handle(call);
            window.ranksOf(call, group);
            Posted epoch = new Posted();
            synchronized (this) {
                if (exposure != null) {
                    throw misplaced("This window is posted already: close that epoch first");
                }
                leaveFence();
                exposure = epoch;
            }
            return begun(epoch, MPI_Win_post.call(group, mode, handle));
        }
    }

    private synchronized Open admit(Open epoch) {
        boolean besideOthers = epoch.kind == Kind.LOCK && covering[epoch.ranks[0]] == null;
        if (!accesses.isEmpty() && !(besideOthers && accesses.getFirst().kind == Kind.LOCK)) {
            throw misplaced("Another epoch is open on this window, and only locks on different ranks can overlap");
        }
        leaveFence();
        accesses.add(epoch);
        for (int rank : epoch.ranks) {
            covering[rank] = epoch;
        }
        window.epochBegins();
        return epoch;
    }

    private void leaveFence() {
        if (usedSinceFence) {
            throw misplaced("Operations are waiting for a fence: close that epoch first");
        }
        afterFence = false;
    }

    private <E extends Open> E begun(E epoch, int code) {
        if (code != 0) {
            forget(epoch);
            check(code);
        }
        return epoch;
    }

    /** Marks an epoch as closed, and tells whether it was open. */
    private synchronized boolean forget(Open epoch) {
        if (epoch.closed) {
            return false;
        }
        epoch.closed = true;
        if (epoch.kind == Kind.FENCE) {
            fence = null;
        } else if (epoch.kind == Kind.POST) {
            exposure = null;
        } else {
            accesses.remove(epoch);
            for (int rank : epoch.ranks) {
                covering[rank] = null;
            }
        }
        return true;
    }

    private void end(Call call, Open epoch) {
        if (epoch.closed) {
            return;
        }
        long handle = window.handleUntilFreed(call);
        if (epoch.kind == Kind.FENCE) {
            checkNoOtherEpoch();
        }
        if (!forget(epoch)) {
            return;
        }
        long issued = outstanding.issued();
        switch (epoch.kind) {
            case FENCE -> runFence(call, handle, MPI_MODE_NOSUCCEED);
            case POST -> check(MPI_Win_wait.call(handle));
            case LOCK -> {
                check(MPI_Win_unlock.call(epoch.ranks[0], handle));
                outstanding.complete(call, epoch.ranks[0], issued);
            }
            case LOCK_ALL, START -> {
                check(epoch.kind == Kind.START ? MPI_Win_complete.call(handle) : MPI_Win_unlock_all.call(handle));
                outstanding.completeAll(call, issued);
            }
        }
    }

    /** Ends all epochs, since the window is about to be freed. */
    void endAll(Call call, long handle) {
        List<Open> open;
        boolean fenced;
        synchronized (this) {
            open = new ArrayList<>(accesses);
            if (exposure != null) {
                open.add(exposure);
            }
            if (fence != null) {
                forget(fence);
            }
            fenced = everFenced;
        }
        for (Open epoch : open) {
            end(call, epoch);
        }
        // Some ranks may have operations that wait for a fence. That there ever was one is what all ranks know.
        if (fenced) {
            long issued = outstanding.issued();
            check(PMPI_Win_fence.call(MPI_MODE_NOSUCCEED, handle));
            outstanding.completeAll(call, issued);
        }
    }

    /** Checks that an operation on a rank is allowed. */
    void checkAccess(int rank) {
        if (covering[rank] == null && !afterFence) {
            throw misplaced("No epoch is open on rank " + rank + " of this window: use fence, lock, lockAll or start");
        }
    }

    /** Notes that an operation has started. */
    void noteAccess() {
        if (usedSinceFence != afterFence) {
            synchronized (this) {
                usedSinceFence = afterFence;
            }
        }
    }

    /** Tells whether a number is a rank that this one has locked. */
    boolean isLocked(int rank) {
        Open epoch = rank >= 0 && rank < covering.length ? covering[rank] : null;
        return epoch != null && epoch.kind != Kind.START;
    }

    void checkLocked(int rank) {
        if (!isLocked(rank)) {
            window.checkRank(rank);
            throw misplaced(
                    "This call needs a lock on rank " + rank + " of the window: use lock, lockShared or lockAll");
        }
    }

    synchronized void checkAnyLocked() {
        if (accesses.isEmpty() || accesses.getFirst().kind == Kind.START) {
            throw misplaced("This call needs a lock on the window: use lock, lockShared or lockAll");
        }
    }

    private static IllegalStateException misplaced(String problem) {
        return new IllegalStateException(problem + onThisRank());
    }
}
