package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.p2p.PartitionedRequest;

/** A persistent receive whose buffer can be used in parts, each as it arrives. */
public sealed interface PartitionedReceive extends PersistentRequest permits PartitionedRequest.Receive {
    /** Tells whether a partition of the round in flight is in the buffer ({@code MPI_Parrived}). */
    boolean arrived(int partition);
}
