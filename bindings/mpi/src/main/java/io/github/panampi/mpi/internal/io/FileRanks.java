package io.github.panampi.mpi.internal.io;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Calls.PMPI_Allreduce;
import static io.github.panampi.raw.neutral.Calls.PMPI_Barrier;
import static io.github.panampi.raw.neutral.Calls.PMPI_Comm_dup;
import static io.github.panampi.raw.neutral.Calls.PMPI_Comm_free;
import static io.github.panampi.raw.neutral.Calls.PMPI_Query_thread;
import static io.github.panampi.raw.neutral.Constants.MPI_INT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX;
import static io.github.panampi.raw.neutral.Constants.MPI_THREAD_MULTIPLE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;

/**
 * The ranks of a file, and their way into its collective calls.
 *
 * <p>ROMIO holds one lock for the whole process while such a call waits for the other ranks. So two threads that work on two
 * files hang if they enter in different orders on different ranks. Where threads may call at once, the ranks therefore first
 * agree that it is this file's turn on all of them.
 *
 * @param comm the binding's own duplicate, since the program may close the communicator that it gave
 * @param takeTurns whether any of the ranks lets threads call at once
 */
record FileRanks(long comm, boolean takeTurns) {
    private static final ReentrantLock TURN = new ReentrantLock();
    private static final long LONGEST_PAUSE_NANOS = 500_000;

    static FileRanks of(Call call, long parent) {
        check(PMPI_Query_thread.call(call.word()));
        boolean threaded = Mem.getInt(call.word()) == MPI_THREAD_MULTIPLE;
        check(PMPI_Comm_dup.call(parent, call.word()));
        long comm = Handles.read(call.word());
        return new FileRanks(comm, any(call, comm, threaded));
    }

    /** Tells whether something holds on any rank. */
    boolean any(Call call, boolean here) {
        return any(call, comm, here);
    }

    private static boolean any(Call call, long comm, boolean here) {
        Mem.putInt(call.word(), here ? 1 : 0);
        check(PMPI_Allreduce.call(
                Sentinels.IN_PLACE, MemorySegment.ofAddress(call.word()), 1, MPI_INT32_T, MPI_MAX, comm));
        return Mem.getInt(call.word()) != 0;
    }

    void barrier() {
        check(PMPI_Barrier.call(comm));
    }

    /** Makes one of the library's collective calls, and returns its code. */
    int together(Call call, IntSupplier collective) {
        if (!takeTurns) {
            return collective.getAsInt();
        }
        // Nobody may hold the turn while waiting for a rank that has yet to come.
        barrier();
        while (true) {
            boolean mine = TURN.tryLock();
            try {
                if (!any(call, !mine)) {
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

    void free(Call call) {
        check(PMPI_Comm_free.call(Native.handles(call, comm)));
    }
}
