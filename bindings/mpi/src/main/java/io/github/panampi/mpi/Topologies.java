package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.comm.TopologyKind;
import io.github.panampi.raw.neutral.Calls.MPI_Topo_test;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Laying out the ranks of a {@link Comm} as a grid or a graph, which gives each rank neighbours.
 *
 * <p>All ranks call a method that creates one. With {@code reorder}, the library may renumber the ranks to suit the
 * machine. A rank for which the layout has no place gets nothing.
 */
public sealed interface Topologies permits Comm {
    /**
     * Lays the ranks out row by row ({@code MPI_Cart_create}). All pass the same arguments.
     *
     * @param dimensions the length of each, perhaps from {@link Grid#balance}
     * @param periodic whether each wraps around
     */
    default Optional<Comm> createGrid(int[] dimensions, boolean[] periodic, boolean reorder) {
        return Grid.create(communicator(), dimensions, periodic, reorder);
    }

    /** Returns the rank that the library would like this one to have in a grid ({@code MPI_Cart_map}). */
    default OptionalInt mapGrid(int[] dimensions, boolean[] periodic) {
        return Grid.map(communicator(), dimensions, periodic);
    }

    /**
     * Lays the ranks out as a graph ({@code MPI_Graph_create}). All pass the same arguments.
     *
     * @param neighbors the neighbours of each node
     */
    default Optional<Comm> createGraph(int[][] neighbors, boolean reorder) {
        return Graph.create(communicator(), neighbors, reorder);
    }

    /** Returns the rank that the library would like this one to have in a graph ({@code MPI_Graph_map}). */
    default OptionalInt mapGraph(int[][] neighbors) {
        return Graph.map(communicator(), neighbors);
    }

    /**
     * Lays the ranks out as a directed graph, of which each gives its own edges
     * ({@code MPI_Dist_graph_create_adjacent}). Either all the ranks' lists have weights, or none has.
     */
    default Comm createDistGraph(
            Neighbors sources, Neighbors destinations, boolean reorder, Map<String, String> hints) {
        return DistGraph.ofOwnEdges(communicator(), sources, destinations, reorder, hints);
    }

    /**
     * Lays the ranks out as a directed graph, of which any rank may give any edges ({@code MPI_Dist_graph_create}).
     * Either all the ranks' lists have weights, or none has; so a rank that adds nothing to a weighted graph gives one
     * empty list with weights.
     *
     * @param edges the destinations of some sources
     */
    default Comm createDistGraph(Map<Integer, Neighbors> edges, boolean reorder, Map<String, String> hints) {
        return DistGraph.ofAnyEdges(communicator(), edges, reorder, hints);
    }

    /** Tells which layout there is ({@code MPI_Topo_test}). */
    default Topology topology() {
        try (Call call = enter()) {
            check(MPI_Topo_test.call(communicator().handle(call), call.word()));
            return TopologyKind.of(Mem.getInt(call.word()));
        }
    }

    /**
     * Returns the grid ({@code MPI_Cartdim_get}, {@code MPI_Cart_get}).
     *
     * @throws IllegalStateException if the topology is another
     */
    default Grid grid() {
        return Grid.of(communicator());
    }

    /**
     * Returns the graph.
     *
     * @throws IllegalStateException if the topology is another
     */
    default Graph graph() {
        return Graph.of(communicator());
    }

    /**
     * Returns this rank's part of the distributed graph ({@code MPI_Dist_graph_neighbors_count},
     * {@code MPI_Dist_graph_neighbors}).
     *
     * @throws IllegalStateException if the topology is another
     */
    default DistGraph distGraph() {
        return DistGraph.of(communicator());
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
