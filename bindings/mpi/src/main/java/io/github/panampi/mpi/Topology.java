package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_CART;
import static io.github.panampi.raw.neutral.Constants.MPI_DIST_GRAPH;
import static io.github.panampi.raw.neutral.Constants.MPI_GRAPH;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.PMPI_Topo_test;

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

    static Topology of(int kind) {
        if (kind == MPI_CART) {
            return GRID;
        }
        if (kind == MPI_GRAPH) {
            return GRAPH;
        }
        return kind == MPI_DIST_GRAPH ? DIST_GRAPH : NONE;
    }

    /** Asks where tools do not see it. */
    static Topology of(Call call, Communicator comm) {
        check(PMPI_Topo_test.call(comm.handle(call), call.word()));
        return of(Mem.getInt(call.word()));
    }

    /** Throws unless a communicator has this topology. */
    void require(Call call, Communicator comm) {
        Topology actual = of(call, comm);
        if (actual != this) {
            throw new IllegalStateException(
                    "The topology of " + comm + " is " + actual + ", not " + this + onThisRank());
        }
    }
}
