package io.github.panampi.mpi;

/** How the ranks of a communicator are laid out. */
public enum Topology {
    /** Not at all. */
    NONE,
    /** As a {@link Grid} ({@code MPI_CART}). */
    GRID,
    /** As a {@link Graph} that every rank knows whole ({@code MPI_GRAPH}). */
    GRAPH,
    /** As a {@link DistGraph}, of which each rank knows its own edges ({@code MPI_DIST_GRAPH}). */
    DIST_GRAPH;
}
