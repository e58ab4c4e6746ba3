package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Calls.PMPI_Allreduce;
import static io.github.panampi.raw.neutral.Calls.PMPI_Barrier;
import static io.github.panampi.raw.neutral.Calls.PMPI_Query_thread;
import static io.github.panampi.raw.neutral.Constants.MPI_INT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX;
import static io.github.panampi.raw.neutral.Constants.MPI_THREAD_MULTIPLE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;

/**
 * Keeps the threads of a process from making two collective calls at once, where the library cannot bear that. A plain lock
 * would hang if ranks took it in different orders, so the ranks of a call first agree that all of them have it.
 */
public final class Turns {
    private static final ReentrantLock TURN = new ReentrantLock();
    private static final long LONGEST_PAUSE_NANOS = 500_000;

    private Turns() {}

    /** Tells whether any rank of a communicator lets threads call at once. All of them ask together. */
    public static boolean needed(Call call, long comm) {
        check(PMPI_Query_thread.call(call.word()));
        return any(call, comm, Mem.getInt(call.word()) == MPI_THREAD_MULTIPLE);
    }

    /** Makes a collective call once it is its turn on all ranks, and returns its code. */
    public static int take(Call call, long comm, IntSupplier collective) {
        // Nobody may hold the turn while waiting for a rank that has yet to come.
        check(PMPI_Barrier.call(comm));
        while (true) {
            boolean mine = TURN.tryLock();
            try {
                if (!any(call, comm, !mine)) {
                    return collective.getAsInt();
                }
            } finally {
                if (mine) {
                    TURN.unlock();
                }
            }
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_NANOS));
        }
    }

    /** Tells whether something holds on any rank. */
    public static boolean any(Call call, long comm, boolean here) {
        Mem.putInt(call.word(), here ? 1 : 0);
        check(PMPI_Allreduce.call(
                Sentinels.IN_PLACE, MemorySegment.ofAddress(call.word()), 1, MPI_INT32_T, MPI_MAX, comm));
        return Mem.getInt(call.word()) != 0;
    }
}
