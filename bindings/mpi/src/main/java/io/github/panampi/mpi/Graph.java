package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.comm.TopologyKind;
import io.github.panampi.raw.neutral.Calls.MPI_Graph_create;
import io.github.panampi.raw.neutral.Calls.MPI_Graph_map;
import io.github.panampi.raw.neutral.Calls.MPI_Graph_neighbors;
import io.github.panampi.raw.neutral.Calls.MPI_Graph_neighbors_count;
import io.github.panampi.raw.neutral.Handles;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The layout of a communicator as a graph that every rank knows whole. Its nodes are the ranks. */
public final class Graph {
    private final Communicator comm;

    private Graph(Communicator comm) {
        this.comm = comm;
    }

    static Graph of(Communicator comm) {
        try (Call call = enter()) {
            TopologyKind.require(call, comm, Topology.GRAPH);
            return new Graph(comm);
        }
    }

    static Optional<Comm> create(Communicator comm, int[][] neighbors, boolean reorder) {
        int[] edges = edges(comm, neighbors);
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            long ends = call.ints(ends(neighbors));
            check(MPI_Graph_create.call(
                    CommRequests.parent(call, comm), neighbors.length, ends, call.ints(edges), reorder ? 1 : 0, cell));
            return comm.deriveIfMember(call, cell);
        }
    }

    static OptionalInt map(Communicator comm, int[][] neighbors) {
        int[] edges = edges(comm, neighbors);
        try (Call call = enter()) {
            long ends = call.ints(ends(neighbors));
            check(MPI_Graph_map.call(comm.handle(call), neighbors.length, ends, call.ints(edges), call.word()));
            return Grid.placeAmong(neighbors.length, Mem.getInt(call.word()));
        }
    }

    private static int[] edges(Communicator comm, int[][] neighbors) {
        comm.requireIntra("A graph");
        if (neighbors.length < 1 || neighbors.length > comm.size()) {
            throw refuse("A graph must have 1 to " + comm.size() + " nodes, not " + neighbors.length);
        }
        int[] edges = Stream.of(neighbors).flatMapToInt(IntStream::of).toArray();
        for (int node : edges) {
            if (node < 0 || node >= neighbors.length) {
                throw refuse("The neighbour " + node + " is not one of the graph's " + neighbors.length + " nodes");
            }
        }
        return edges;
    }

    /** Returns where each node's neighbours end among all the edges. */
    private static int[] ends(int[][] neighbors) {
        int[] ends = Stream.of(neighbors).mapToInt(list -> list.length).toArray();
        Arrays.parallelPrefix(ends, Integer::sum);
        return ends;
    }

    /** Returns a rank's neighbours, in the order given ({@code MPI_Graph_neighbors_count}, {@code MPI_Graph_neighbors}). */
    public int[] neighborsOf(int rank) {
        try (Call call = enter()) {
            check(MPI_Graph_neighbors_count.call(comm.handle(call), comm.member("rank", rank), call.word()));
            int count = Mem.getInt(call.word());
            long neighbors = call.ints(new int[count]);
            check(MPI_Graph_neighbors.call(comm.handle(call), rank, count, neighbors));
            return Mem.getInts(neighbors, count);
        }
    }
}
