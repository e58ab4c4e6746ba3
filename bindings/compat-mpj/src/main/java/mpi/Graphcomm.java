package mpi;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A communicator whose ranks are the nodes of a graph. */
public final class Graphcomm extends Intracomm {
    Graphcomm(io.github.panampi.mpi.Comm typed) {
        super(typed);
    }

    static int[][] neighbours(int[] index, int[] edges) {
        int[][] neighbours = new int[index.length][];
        for (int node = 0; node < index.length; node++) {
            int start = node == 0 ? 0 : index[node - 1];
            if (index[node] < start || index[node] > edges.length) {
                throw Errors.refuse("The index " + Arrays.toString(index) + " must not fall, nor pass the "
                        + edges.length + " edges");
            }
            neighbours[node] = Arrays.copyOfRange(edges, start, index[node]);
        }
        return neighbours;
    }

    @Override
    public Object clone() {
        return new Graphcomm(duplicate());
    }

    /** Returns the graph ({@code MPI_Graph_get}). */
    public GraphParms Get() {
        int[][] neighbours =
                IntStream.range(0, Size()).mapToObj(this::Neighbours).toArray(int[][]::new);
        int[] index = Arrays.stream(neighbours).mapToInt(each -> each.length).toArray();
        Arrays.parallelPrefix(index, Integer::sum);
        return new GraphParms(
                index, Arrays.stream(neighbours).flatMapToInt(Arrays::stream).toArray());
    }

    /** Returns a rank's neighbours ({@code MPI_Graph_neighbors}). */
    public int[] Neighbours(int rank) {
        return Errors.get(() -> typed().graph().neighborsOf(rank));
    }

    /** Returns the rank that this one would have in another graph, or {@link MPI#UNDEFINED} ({@code MPI_Graph_map}). */
    public int Map(int[] index, int[] edges) {
        return Errors.get(() -> typed().mapGraph(neighbours(index, edges))).orElse(MPI.UNDEFINED);
    }
}
