package io.github.panampi.mpi;

import io.github.panampi.lifecycle.loader.NativeEnvironment;

/**
 * Keeps Open MPI from writing past a receive buffer. When its ob1 layer moves a message by direct memory access, as it
 * does from a few kilobytes on, it writes the whole message even into a buffer that is too short, and only then reports
 * the truncation. By then the process's memory is damaged. Its other way of moving messages stops at the buffer's end.
 */
final class TruncationOverrun {
    private TruncationOverrun() {}

    /** Call it before the library starts. Other libraries, and Open MPI's other layers, ignore the setting. */
    static void prevent() {
        NativeEnvironment.setDefault("OMPI_MCA_pml_ob1_max_rdma_per_request", "0");
    }
}
