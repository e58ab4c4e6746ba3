package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Barrier;
import io.github.panampi.raw.neutral.Calls.MPI_Bcast;
import java.lang.foreign.MemorySegment;

/** Barrier and broadcast. */
final class Broadcasting {
    private Broadcasting() {}

    static void barrier(Communicator comm) {
        try (Call call = enter()) {
            check(MPI_Barrier.call(comm.handle(call)));
        }
    }

    static void broadcast(Communicator comm, Buf<?> buf, int root) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            MemorySegment memory = comm.rank() == root ? call.in(data) : call.out(data);
            check(MPI_Bcast.call(memory, data.count(), Datatypes.of(call, data), comm.root(root), comm.handle(call)));
            call.copyBack();
        }
    }
}
