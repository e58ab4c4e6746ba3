package io.github.panampi.mpi;

/** The binary interface of an MPI library. It matters only to code that uses the raw bindings. */
public enum MpiAbi {
    /** Open MPI's, bound in {@code io.github.panampi.raw.openmpi}. */
    OPEN_MPI,
    /** That of MPICH and its derivatives, bound in {@code io.github.panampi.raw.mpich}. */
    MPICH,
    /** The standard ABI of MPI 5, bound in {@code io.github.panampi.raw.standard}. */
    STANDARD
}
