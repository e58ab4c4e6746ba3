package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_CART;
import static io.github.panampi.raw.neutral.Constants.MPI_DIST_GRAPH;
import static io.github.panampi.raw.neutral.Constants.MPI_GRAPH;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Topology;
import io.github.panampi.raw.neutral.Calls.PMPI_Topo_test;

/** Asks the library which {@link Topology} a communicator has. */
public final class TopologyKind {
    private TopologyKind() {}

    public static Topology of(int kind) {
        if (kind == MPI_CART) {
            return Topology.GRID;
        }
        if (kind == MPI_GRAPH) {
            return Topology.GRAPH;
        }
        return kind == MPI_DIST_GRAPH ? Topology.DIST_GRAPH : Topology.NONE;
    }

    /** Asks where tools do not see it. */
    public static Topology of(Call call, Communicator comm) {
        check(PMPI_Topo_test.call(comm.handle(call), call.word()));
        return of(Mem.getInt(call.word()));
    }

    /** Throws unless a communicator has a topology. */
    public static void require(Call call, Communicator comm, Topology wanted) {
        Topology actual = of(call, comm);
        if (actual != wanted) {
            throw new IllegalStateException(
                    "The topology of " + comm + " is " + actual + ", not " + wanted + onThisRank());
        }
    }
}
