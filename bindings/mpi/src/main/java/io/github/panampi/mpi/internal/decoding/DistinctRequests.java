package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_STATUS_IGNORE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.raw.neutral.Calls.PMPI_Grequest_complete;
import io.github.panampi.raw.neutral.Calls.PMPI_Grequest_start;
import io.github.panampi.raw.neutral.Calls.PMPI_Request_get_status;
import io.github.panampi.raw.neutral.Calls.PMPI_Wait;
import io.github.panampi.raw.neutral.Handles;

/** Gives a request a handle of its own. Libraries have one for all the operations that were complete at once. */
final class DistinctRequests {
    /** A callback that does nothing and succeeds, since the state that it is given is 0. */
    private static final long NOTHING = Libc.function("labs").address();

    private DistinctRequests() {}

    /** Replaces the request at an address if it is complete. It must be one whose status means nothing. */
    static void ensure(long cell, long scratch) {
        if (PMPI_Request_get_status.call(Handles.read(cell), scratch, MPI_STATUS_IGNORE) == 0
                && Mem.getInt(scratch) != 0
                && PMPI_Grequest_start.call(NOTHING, NOTHING, NOTHING, 0, scratch) == 0) {
            long own = Handles.read(scratch);
            PMPI_Grequest_complete.call(own);
            if (PMPI_Wait.call(cell, MPI_STATUS_IGNORE) == 0) {
                Handles.write(cell, own);
            } else {
                PMPI_Wait.call(scratch, MPI_STATUS_IGNORE);
            }
        }
    }
}
