package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.raw.neutral.Constants.MPI_COMM_NULL;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_f2c;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_test_inter;
import io.github.panampi.raw.neutral.Handles;
import java.util.stream.IntStream;

/** Tells a communicator's handle from another number, which a library might follow as a pointer. */
final class ForeignHandles {
    /** Far more communicators than Open MPI can have at once. */
    private static final int LAST_INDEX = 1 << 20;

    private ForeignHandles() {}

    /** For a handle that is not predefined. */
    static boolean isCommunicator(Call call, long handle) {
        if (handle == 0 || handle == MPI_COMM_NULL) {
            return false;
        }
        if (PMPI_Comm_f2c.available() && PMPI_Comm_f2c.call(0) == MPI_COMM_WORLD) {
            // This library checks nothing, but it numbers its communicators from zero for Fortran.
            return IntStream.range(0, LAST_INDEX).anyMatch(index -> PMPI_Comm_f2c.call(index) == handle);
        }
        boolean safeToAsk =
                Handles.SIZE == Integer.BYTES || OperatingSystem.current().isReadable(handle);
        return safeToAsk && PMPI_Comm_test_inter.call(handle, call.word()) == 0;
    }
}
