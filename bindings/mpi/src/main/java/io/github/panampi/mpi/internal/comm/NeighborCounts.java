package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.raw.neutral.Calls.PMPI_Cart_shift;
import io.github.panampi.raw.neutral.Calls.PMPI_Cartdim_get;
import io.github.panampi.raw.neutral.Calls.PMPI_Dist_graph_neighbors_count;
import io.github.panampi.raw.neutral.Calls.PMPI_Graph_neighbors_count;
import java.util.HashSet;
import java.util.Set;

/**
 * How many pieces a rank receives and sends in a neighbourhood collective.
 *
 * @param absent the indices of the neighbours that lie beyond the edge of a grid
 */
record NeighborCounts(int in, int out, Set<Integer> absent) {
    static NeighborCounts of(Communicator comm) {
        try (Call call = enter()) {
            long handle = comm.handle(call);
            long in = call.alloc(Integer.BYTES);
            long out = call.alloc(Integer.BYTES);
            return switch (TopologyKind.of(call, comm)) {
                case GRID -> {
                    check(PMPI_Cartdim_get.call(handle, in));
                    yield ofGrid(call, handle, Mem.getInt(in));
                }
                case GRAPH -> {
                    check(PMPI_Graph_neighbors_count.call(handle, comm.rank(), in));
                    yield new NeighborCounts(Mem.getInt(in), Mem.getInt(in), Set.of());
                }
                case DIST_GRAPH -> {
                    check(PMPI_Dist_graph_neighbors_count.call(handle, in, out, call.word()));
                    yield new NeighborCounts(Mem.getInt(in), Mem.getInt(out), Set.of());
                }
                case NONE -> throw new IllegalStateException(comm + " has no topology" + onThisRank());
            };
        }
    }

    private static NeighborCounts ofGrid(Call call, long handle, int dimensions) {
        Set<Integer> absent = new HashSet<>();
        long neighbors = call.alloc(2L * dimensions * Integer.BYTES);
        for (int index = 0; index < 2 * dimensions; index++) {
            long cell = neighbors + (long) index * Integer.BYTES;
            if (index % 2 == 0) {
                check(PMPI_Cart_shift.call(handle, index / 2, 1, cell, cell + Integer.BYTES));
            }
            if (Mem.getInt(cell) == MPI_PROC_NULL) {
                absent.add(index);
            }
        }
        return new NeighborCounts(2 * dimensions, 2 * dimensions, absent);
    }
}
