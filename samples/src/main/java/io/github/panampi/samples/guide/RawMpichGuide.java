package io.github.panampi.samples.guide;

import static io.github.panampi.raw.mpich.mpi_h.MPI_Comm_size;
import static io.github.panampi.raw.mpich.mpi_h.MPI_SUCCESS;
import static io.github.panampi.samples.guide.Guide.expect;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import java.lang.foreign.MemorySegment;

/** The example of docs/raw-bindings.md for MPICH's ABI. */
final class RawMpichGuide {
    private RawMpichGuide() {}

    static void run(Mpi mpi) {
        Comm comm = mpi.world();
        try (Scope scope = mpi.scope()) {
            MemorySegment size = scope.allocate(JAVA_INT);
            int code = MPI_Comm_size((int) comm.nativeHandle(), size);

            expect(MPI_SUCCESS(), code);
            expect(comm.size(), size.get(JAVA_INT, 0));
        }
    }
}
