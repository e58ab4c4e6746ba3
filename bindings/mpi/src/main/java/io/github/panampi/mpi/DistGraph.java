package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_UNWEIGHTED;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.comm.TopologyKind;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.raw.neutral.Calls.MPI_Dist_graph_create;
import io.github.panampi.raw.neutral.Calls.MPI_Dist_graph_create_adjacent;
import io.github.panampi.raw.neutral.Calls.MPI_Dist_graph_neighbors;
import io.github.panampi.raw.neutral.Calls.MPI_Dist_graph_neighbors_count;
import io.github.panampi.raw.neutral.Handles;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One rank's part of a distributed graph. The neighbourhood collectives order their pieces as these lists are ordered.
 *
 * @param sources where its incoming edges start
 * @param destinations where its outgoing edges end
 */
public record DistGraph(Neighbors sources, Neighbors destinations) {
    static Comm ofOwnEdges(
            Communicator comm, Neighbors sources, Neighbors destinations, boolean reorder, Map<String, String> hints) {
        comm.requireIntra("A graph");
        boolean weighted = weighted(List.of(sources, destinations));
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Dist_graph_create_adjacent.call(
                    CommRequests.parent(call, comm),
                    sources.ranks().size(),
                    ranks(call, comm, sources.ranks().stream()),
                    weights(call, weighted, List.of(sources)),
                    destinations.ranks().size(),
                    ranks(call, comm, destinations.ranks().stream()),
                    weights(call, weighted, List.of(destinations)),
                    info.handle(),
                    reorder ? 1 : 0,
                    cell));
            return comm.derive(call, cell);
        }
    }

    static Comm ofAnyEdges(
            Communicator comm, Map<Integer, Neighbors> edges, boolean reorder, Map<String, String> hints) {
        comm.requireIntra("A graph");
        Map<Integer, Neighbors> bySource = new TreeMap<>(edges);
        List<Neighbors> lists = List.copyOf(bySource.values());
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Dist_graph_create.call(
                    CommRequests.parent(call, comm),
                    lists.size(),
                    ranks(call, comm, bySource.keySet().stream()),
                    call.ints(
                            lists.stream().mapToInt(list -> list.ranks().size()).toArray()),
                    ranks(call, comm, lists.stream().flatMap(list -> list.ranks().stream())),
                    weights(call, weighted(lists), lists),
                    info.handle(),
                    reorder ? 1 : 0,
                    cell));
            return comm.derive(call, cell);
        }
    }

    private static boolean weighted(List<Neighbors> lists) {
        long weighted =
                lists.stream().filter(list -> list.weights().isPresent()).count();
        if (weighted != 0 && weighted != lists.size()) {
            throw refuse("Either all lists of neighbours have weights, or none has");
        }
        return weighted != 0;
    }

    private static long ranks(Call call, Communicator comm, Stream<Integer> ranks) {
        return call.ints(ranks.mapToInt(rank -> comm.member("neighbour", rank)).toArray());
    }

    private static long weights(Call call, boolean weighted, List<Neighbors> lists) {
        if (!weighted) {
            return MPI_UNWEIGHTED;
        }
        return call.ints(lists.stream()
                .flatMap(list -> list.weights().orElseThrow().stream())
                .mapToInt(Integer::intValue)
                .toArray());
    }

    static DistGraph of(Communicator comm) {
        try (Call call = enter()) {
            TopologyKind.require(call, comm, Topology.DIST_GRAPH);
            long counts = call.alloc(3 * Integer.BYTES);
            check(MPI_Dist_graph_neighbors_count.call(
                    comm.handle(call), counts, counts + Integer.BYTES, counts + 2 * Integer.BYTES));
            int[] answers = Mem.getInts(counts, 3);
            int in = answers[0];
            int out = answers[1];
            boolean weighted = answers[2] != 0;
            long sources = call.ints(new int[in]);
            long sourceWeights = weighted ? call.ints(new int[in]) : MPI_UNWEIGHTED;
            long destinations = call.ints(new int[out]);
            long destinationWeights = weighted ? call.ints(new int[out]) : MPI_UNWEIGHTED;
            check(MPI_Dist_graph_neighbors.call(
                    comm.handle(call), in, sources, sourceWeights, out, destinations, destinationWeights));
            return new DistGraph(read(sources, sourceWeights, in), read(destinations, destinationWeights, out));
        }
    }

    private static Neighbors read(long ranks, long weights, int count) {
        Neighbors neighbors = Neighbors.of(Mem.getInts(ranks, count));
        return weights == MPI_UNWEIGHTED ? neighbors : neighbors.weighted(Mem.getInts(weights, count));
    }
}
