package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.comm.Communicator;

/**
 * A communicator: a group of ranks, and a context in which their messages meet no others.
 *
 * <p>Its operations are grouped as the standard's chapters are:
 *
 * <ul>
 *   <li>{@link PointToPoint}: send, receive and probe
 *   <li>{@link Collectives}: barrier, broadcast, gather, scatter and all-to-all
 *   <li>{@link VaryingCollectives}: the same with pieces of different sizes
 *   <li>{@link NeighborCollectives}: exchanges along a topology
 *   <li>{@link Reductions}: combining the ranks' values
 *   <li>{@link ObjectMessages}: strings and objects
 *   <li>{@link Communicators}: duplicating, splitting and joining; names, hints and attributes
 *   <li>{@link Topologies}: grids and graphs
 *   <li>{@link Processes}: spawning programs and connecting to them
 * </ul>
 */
public sealed interface Comm
        extends PointToPoint,
                Collectives,
                VaryingCollectives,
                NeighborCollectives,
                Reductions,
                ObjectMessages,
                Communicators,
                Topologies,
                Processes,
                AutoCloseable
        permits Communicator {
    // These lie far from zero, so that a neighbour computed as -1 is an error and not a wildcard.

    /** The source that matches every rank ({@code MPI_ANY_SOURCE}). */
    int ANY_SOURCE = Integer.MIN_VALUE + 1;
    /** The tag that matches every tag ({@code MPI_ANY_TAG}). */
    int ANY_TAG = Integer.MIN_VALUE + 2;
    /** The peer with which a send or receive does nothing, as at the edge of a grid ({@code MPI_PROC_NULL}). */
    int PROC_NULL = Integer.MIN_VALUE + 3;
    /**
     * What the root of a collective operation on an intercommunicator passes as the root ({@code MPI_ROOT}). The others
     * of its group pass {@link #PROC_NULL}, and the remote group passes the root's rank.
     */
    int ROOT = Integer.MIN_VALUE + 4;

    /** Returns this process's rank, from 0 to {@code size() - 1} ({@code MPI_Comm_rank}). Any thread may ask. */
    int rank();

    /** Returns the number of ranks ({@code MPI_Comm_size}). Any thread may ask. */
    int size();

    /**
     * Frees the communicator, which all its ranks must do ({@code MPI_Comm_free}). Operations in flight go on. Does
     * nothing the second time, nor to {@link Mpi#world()} and {@link Mpi#self()}. For {@link Mpi#parent()} and
     * {@link Mpi#adopt}, it only gives the handle back. One that is not closed is freed with the runtime.
     */
    @Override
    void close();
}
