package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;

import io.github.panampi.raw.neutral.Calls.PMPI_Comm_get_errhandler;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_set_errhandler;
import io.github.panampi.raw.neutral.Calls.PMPI_Errhandler_free;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;

/** The error handler that other code gave a communicator, kept while errors there return to Java instead. */
public final class ErrorHandler {
    private final long comm;
    private final long original;

    private ErrorHandler(long comm, long original) {
        this.comm = comm;
        this.original = original;
    }

    /** Makes a communicator's errors return, and gives back the handler that it had. */
    public static ErrorHandler setAside(long comm) {
        try (Arena arena = Arena.ofConfined()) {
            long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
            check(PMPI_Comm_get_errhandler.call(comm, cell));
            check(PMPI_Comm_set_errhandler.call(comm, MPI_ERRORS_RETURN));
            return new ErrorHandler(comm, Handles.read(cell));
        }
    }

    public void restore() {
        check(PMPI_Comm_set_errhandler.call(comm, original));
        drop();
    }

    /** Lets go of the handler, for a communicator that is gone. */
    void drop() {
        try (Arena arena = Arena.ofConfined()) {
            long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
            Handles.write(cell, original);
            check(PMPI_Errhandler_free.call(cell));
        }
    }
}
