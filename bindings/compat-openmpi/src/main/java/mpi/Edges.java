package mpi;

import io.github.panampi.mpi.Neighbors;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the flat arrays in which C describes a graph into the typed API's lists. */
final class Edges {
    private Edges() {}

    static int[][] byNode(int[] index, int[] edges) {
        int[][] neighbors = new int[index.length][];
        for (int node = 0; node < index.length; node++) {
            neighbors[node] = part(edges, node == 0 ? 0 : index[node - 1], index[node]);
        }
        return neighbors;
    }

    static Map<Integer, Neighbors> bySource(
            int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
        Map<Integer, Neighbors> edges = new LinkedHashMap<>();
        if (weights != null && sources.length == 0) {
            // An empty list tells that the graph has weights.
            edges.put(0, Neighbors.of().weighted());
        }
        int from = 0;
        for (int i = 0; i < sources.length; i++) {
            int to = from + degrees[i];
            Neighbors ends = Neighbors.of(part(destinations, from, to));
            edges.merge(sources[i], weights == null ? ends : ends.weighted(part(weights, from, to)), Edges::joined);
            from = to;
        }
        return edges;
    }

    /** There may be more weights than ranks, as in C. */
    static Neighbors weighted(int[] ranks, int[] weights) {
        return Neighbors.of(ranks).weighted(Arrays.copyOf(weights, Math.min(weights.length, ranks.length)));
    }

    private static Neighbors joined(Neighbors first, Neighbors second) {
        return new Neighbors(
                joined(first.ranks(), second.ranks()),
                first.weights().map(weights -> joined(weights, second.weights().orElseThrow())));
    }

    private static List<Integer> joined(List<Integer> first, List<Integer> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static int[] part(int[] numbers, int from, int to) {
        Objects.checkFromToIndex(from, to, numbers.length);
        return Arrays.copyOfRange(numbers, from, to);
    }
}
