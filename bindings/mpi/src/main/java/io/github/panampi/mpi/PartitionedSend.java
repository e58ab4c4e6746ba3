package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.p2p.PartitionedRequest;

/**
 * A persistent send whose buffer goes in equal parts, each when the program says that it is ready. A round completes only
 * after all its partitions have been marked. Several threads may mark at once, where the thread level lets them call.
 */
public sealed interface PartitionedSend extends PersistentRequest permits PartitionedRequest.Send {
    /**
     * Marks partitions as ready, once in each round ({@code MPI_Pready}, {@code MPI_Pready_list}). Leave them unchanged
     * until the round completes.
     */
    void ready(int... partitions);

    /** Marks the partitions from {@code from} up to, but without, {@code to} ({@code MPI_Pready_range}). */
    void readyRange(int from, int to);
}
