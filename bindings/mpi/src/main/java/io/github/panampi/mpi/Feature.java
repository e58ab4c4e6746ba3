package io.github.panampi.mpi;

/**
 * A part of MPI that some libraries lack, or have in a state that does not work. Ask with {@link Mpi#supports}. Using
 * one that is missing throws an {@link UnsupportedOperationException} that names the library.
 */
public enum Feature {
    /** More than {@link Integer#MAX_VALUE} elements in every operation: the {@code _c} functions of MPI 4. */
    LARGE_COUNTS,
    /** Collective operations that are set up once and started many times. */
    PERSISTENT_COLLECTIVES,
    /** Messages that are sent in parts, as each becomes ready. */
    PARTITIONED,
    /** Sessions and their process sets, and communicators made from groups alone. */
    SESSIONS,
    /** Splitting a communicator by a kind of hardware. It came with MPI 4, as sessions did. */
    HARDWARE_SPLIT,
    /** Starting new processes. */
    SPAWN,
    /** Opening, publishing and connecting to ports. */
    PORTS,
    /** Buffers in the memory of a GPU, which {@link io.github.panampi.memory.Buf#onDevice} makes. */
    DEVICE_MEMORY
}
