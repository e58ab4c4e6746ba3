package io.github.panampi.mpi.internal.io;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Calls.PMPI_Barrier;
import static io.github.panampi.raw.neutral.Calls.PMPI_Comm_dup;
import static io.github.panampi.raw.neutral.Calls.PMPI_Comm_free;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.Turns;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.raw.neutral.Handles;
import java.util.function.IntSupplier;

/**
 * The ranks of a file, and their way into its collective calls.
 *
 * <p>ROMIO holds one lock for the whole process while such a call waits for the other ranks. So two threads that work on two
 * files would hang if they entered in different orders on different ranks, and the files take {@link Turns}.
 *
 * @param comm the binding's own duplicate, since the program may close the communicator that it gave
 * @param takeTurns whether any of the ranks lets threads call at once
 */
record FileRanks(long comm, boolean takeTurns) {
    static FileRanks of(Call call, long parent) {
        check(PMPI_Comm_dup.call(parent, call.word()));
        long comm = Handles.read(call.word());
        return new FileRanks(comm, Turns.needed(call, comm));
    }

    /** Tells whether each rank must read and write at once and by itself, since its other threads may be in the library. */
    boolean workAlone() {
        return takeTurns && Fault.FILE_REQUESTS_RACE.present();
    }

    /** Tells whether something holds on any rank. */
    boolean any(Call call, boolean here) {
        return Turns.any(call, comm, here);
    }

    void barrier() {
        check(PMPI_Barrier.call(comm));
    }

    /** Makes one of the library's collective calls, and returns its code. */
    int together(Call call, IntSupplier collective) {
        return takeTurns ? Turns.take(call, comm, collective) : collective.getAsInt();
    }

    void free(Call call) {
        check(PMPI_Comm_free.call(Native.handles(call, comm)));
    }
}
