package io.github.panampi.mpi;

import io.github.panampi.lifecycle.loader.Libc;
import io.github.panampi.lifecycle.loader.NativeLibrary;

/**
 * Keeps Open MPI from writing past a receive buffer. When its ob1 layer moves a message by direct memory access, as it
 * does from a few kilobytes on, it writes the whole message even into a buffer that is too short, and only then reports
 * the truncation. By then the process's memory is damaged. Its other way of moving messages stops at the buffer's end.
 */
final class TruncationOverrun {
    private static final String PARAMETER = "pml_ob1_max_rdma_per_request";

    private static long setting;
    private static int libraryValue;

    private TruncationOverrun() {}

    /** Call it once the library runs, whoever has started it. A value that the user has set stays. */
    static void prevent(NativeLibrary library) {
        setting = System.getenv("OMPI_MCA_" + PARAMETER) == null ? OpenMpiSettings.address(library, PARAMETER) : 0;
        if (setting != 0) {
            libraryValue = Libc.view(setting, Integer.BYTES).getInt(0);
            Libc.view(setting, Integer.BYTES).putInt(0, 0);
        }
    }

    /** Gives the library its own value back, for other code that goes on using it. */
    static void end() {
        if (setting != 0) {
            Libc.view(setting, Integer.BYTES).putInt(0, libraryValue);
        }
    }
}
