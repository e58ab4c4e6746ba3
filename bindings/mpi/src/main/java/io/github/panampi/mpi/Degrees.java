package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.onThisRank;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.PMPI_Cartdim_get;
import io.github.panampi.raw.neutral.Calls.PMPI_Dist_graph_neighbors_count;
import io.github.panampi.raw.neutral.Calls.PMPI_Graph_neighbors_count;

/** How many pieces a rank receives and sends in a neighbourhood collective. */
record Degrees(int in, int out) {
    static Degrees of(Communicator comm) {
        try (Call call = enter()) {
            long handle = comm.handle(call);
            long in = call.alloc(Integer.BYTES);
            long out = call.alloc(Integer.BYTES);
            return switch (Topology.of(call, comm)) {
                case GRID -> {
                    check(PMPI_Cartdim_get.call(handle, in));
                    yield new Degrees(2 * Mem.getInt(in), 2 * Mem.getInt(in));
                }
                case GRAPH -> {
                    check(PMPI_Graph_neighbors_count.call(handle, comm.rank(), in));
                    yield new Degrees(Mem.getInt(in), Mem.getInt(in));
                }
                case DIST_GRAPH -> {
                    check(PMPI_Dist_graph_neighbors_count.call(handle, in, out, call.word()));
                    yield new Degrees(Mem.getInt(in), Mem.getInt(out));
                }
                case NONE -> throw new IllegalStateException(comm + " has no topology" + onThisRank());
            };
        }
    }
}
