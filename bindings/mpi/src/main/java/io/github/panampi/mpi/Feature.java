package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;

/**
 * A part of MPI that some libraries lack, or have in a state that does not work. Ask with {@link Mpi#supports}. Using
 * one that is missing throws an {@link UnsupportedOperationException} that names the library.
 */
public enum Feature {
    /** More than {@link Integer#MAX_VALUE} elements in every operation: the {@code _c} functions of MPI 4. */
    LARGE_COUNTS("large counts", "MPI_Allreduce_c"),
    /** Collective operations that are set up once and started many times. */
    PERSISTENT_COLLECTIVES("persistent collectives", "MPI_Allreduce_init"),
    /** Messages that are sent in parts, as each becomes ready. */
    PARTITIONED("partitioned communication", "MPI_Psend_init"),
    /** Sessions and their process sets, and communicators made from groups alone. */
    SESSIONS("sessions", "MPI_Session_init"),
    /** Splitting a communicator by a kind of hardware. It came with MPI 4, as sessions did. */
    HARDWARE_SPLIT("splitting by hardware", "MPI_Session_init"),
    /** Starting new processes. */
    SPAWN("spawning processes", "MPI_Comm_spawn"),
    /** Opening, publishing and connecting to ports. */
    PORTS("ports", "MPI_Open_port");

    private final String description;
    private final String symbol;

    Feature(String description, String symbol) {
        this.description = description;
        this.symbol = symbol;
    }

    boolean present() {
        return RUNTIME.has(symbol) && Shortfalls.of(this).isEmpty();
    }

    void require() {
        RUNTIME.checkOpen();
        if (!present()) {
            throw new UnsupportedOperationException(RUNTIME.describe() + " does not support " + description
                    + Shortfalls.of(this).map(": "::concat).orElse("") + ". Ask beforehand with mpi.supports(Feature."
                    + name() + ")");
        }
    }
}
