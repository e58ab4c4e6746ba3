package io.github.panampi.tests.model;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Neighbors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A communicator with a topology, and where the standard says that each of this rank's pieces comes from. */
record Neighborhood(Comm comm, int destinations, List<Source> sources, String label) {
    /** A rank, which is negative beyond the edge of a grid, and the index of a piece that it sends. */
    record Source(int rank, int piece) {}

    static Neighborhood draw(Trial trial, Comm parent) {
        return trial.shared.nextBoolean() ? grid(trial, parent) : graph(trial, parent);
    }

    private static Neighborhood grid(Trial trial, Comm parent) {
        int rows = Layouts.divisor(trial.shared, parent.size());
        int[] lengths = trial.shared.nextBoolean() ? new int[] {parent.size()} : new int[] {rows, parent.size() / rows};
        boolean[] periodic = new boolean[lengths.length];
        List<Source> sources = new ArrayList<>();
        for (int d = 0; d < lengths.length; d++) {
            periodic[d] = trial.shared.nextBoolean();
            int step = d == lengths.length - 1 ? 1 : lengths[1];
            int place = parent.rank() / step % lengths[d];
            for (int side = 0; side < 2; side++) {
                int other = place + 2 * side - 1;
                int wrapped = Math.floorMod(other, lengths[d]);
                int rank = other == wrapped || periodic[d] ? parent.rank() + (wrapped - place) * step : -1;
                sources.add(new Source(rank, 2 * d + 1 - side));
            }
        }
        return new Neighborhood(
                parent.createGrid(lengths, periodic, false).orElseThrow(),
                sources.size(),
                sources,
                "a grid of " + Arrays.toString(lengths) + ", periodic " + Arrays.toString(periodic));
    }

    private static Neighborhood graph(Trial trial, Comm parent) {
        int size = parent.size();
        int[][] edges = new int[size][];
        Arrays.setAll(edges, _ -> Arrays.copyOf(Layouts.shuffled(trial.shared, size), trial.shared.nextInt(size + 1)));
        List<Source> sources = new ArrayList<>();
        for (int from : Layouts.shuffled(trial.own, size)) {
            for (int piece = 0; piece < edges[from].length; piece++) {
                if (edges[from][piece] == parent.rank()) {
                    sources.add(new Source(from, piece));
                }
            }
        }
        int[] own = edges[parent.rank()];
        Comm comm = parent.createDistGraph(
                Neighbors.of(sources.stream().mapToInt(Source::rank).toArray()), Neighbors.of(own), false, Map.of());
        return new Neighborhood(comm, own.length, sources, "a graph of " + Arrays.deepToString(edges));
    }
}
