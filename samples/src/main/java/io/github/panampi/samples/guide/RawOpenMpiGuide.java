package io.github.panampi.samples.guide;

import static io.github.panampi.raw.openmpi.mpi_h.*;
import static io.github.panampi.samples.guide.Guide.expect;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.raw.openmpi.MPI_Status;
import io.github.panampi.raw.openmpi.MPI_User_function;
import java.lang.foreign.MemorySegment;

/** The examples of docs/raw-bindings.md for Open MPI's ABI. */
final class RawOpenMpiGuide {
    private RawOpenMpiGuide() {}

    static void run(Mpi mpi) {
        try (Scope scope = mpi.scope()) {
            exchange(scope, 1 - mpi.world().rank());
            callback(scope);
            sharedHandle(scope, mpi.world());
        }
    }

    private static void exchange(Scope scope, int peer) {
        MemorySegment value = scope.allocateFrom(JAVA_INT, peer);
        MemorySegment status = MPI_Status.allocate(scope);
        int code = MPI_Sendrecv_replace(value, 1, MPI_INT(), peer, 0, peer, 0, MPI_COMM_WORLD(), status);
        if (code != MPI_SUCCESS()) {
            throw new IllegalStateException("MPI_Sendrecv_replace returned " + code);
        }
        int source = MPI_Status.MPI_SOURCE(status);

        expect(peer, source);
        expect(1 - peer, value.get(JAVA_INT, 0));
    }

    private static void callback(Scope scope) {
        MPI_User_function.Function add = (in, inOut, count, _) -> {
            for (int i = 0; i < count.get(JAVA_INT, 0); i++) {
                inOut.setAtIndex(JAVA_INT, i, in.getAtIndex(JAVA_INT, i) + inOut.getAtIndex(JAVA_INT, i));
            }
        };
        MemorySegment op = scope.allocate(ADDRESS);
        int code = MPI_Op_create(MPI_User_function.allocate(add, scope), 1, op);

        expect(MPI_SUCCESS(), code);
        MemorySegment value = scope.allocateFrom(JAVA_INT, 21);
        expect(MPI_SUCCESS(), MPI_Allreduce(MPI_IN_PLACE(), value, 1, MPI_INT(), op.get(ADDRESS, 0), MPI_COMM_WORLD()));
        expect(MPI_SUCCESS(), MPI_Op_free(op));
        expect(42, value.get(JAVA_INT, 0));
    }

    private static void sharedHandle(Scope scope, Comm comm) {
        MemorySegment size = scope.allocate(JAVA_INT);
        int code = MPI_Comm_size(MemorySegment.ofAddress(comm.nativeHandle()), size);

        expect(MPI_SUCCESS(), code);
        expect(comm.size(), size.get(JAVA_INT, 0));
    }
}
