package io.github.panampi.shmem;

/** What a put does to its signal once the data has arrived. */
public enum SignalOp {
    /** Overwrites it ({@code SHMEM_SIGNAL_SET}). */
    SET,
    /** Adds to it ({@code SHMEM_SIGNAL_ADD}). */
    ADD
}
