package mpi;

import io.github.panampi.mpi.Graph;
import java.util.stream.IntStream;

/** A communicator whose ranks form a graph, which may be distributed. */
public final class GraphComm extends Intracomm {
    GraphComm(Errors errors) {
        super(errors);
    }

    @Override
    public GraphComm dup() throws MPIException {
        return duplicate(GraphComm::new, null);
    }

    @Override
    public GraphComm dupWithInfo(Info info) throws MPIException {
        return duplicate(GraphComm::new, info);
    }

    @Override
    public GraphComm iDup() throws MPIException {
        return startDuplicate(GraphComm::new);
    }

    @Override
    public GraphComm clone() {
        return Errors.unchecked(this::dup);
    }

    /** Returns the whole graph ({@code MPI_Graph_get}). */
    public GraphParms getDims() throws MPIException {
        int[] index = new int[getSize()];
        IntStream.Builder edges = IntStream.builder();
        for (int rank = 0; rank < index.length; rank++) {
            int[] neighbors = getNeighbors(rank);
            IntStream.of(neighbors).forEach(edges);
            index[rank] = (rank == 0 ? 0 : index[rank - 1]) + neighbors.length;
        }
        return new GraphParms(index, edges.build().toArray());
    }

    /** Returns a rank's neighbours ({@code MPI_Graph_neighbors}). */
    public int[] getNeighbors(int rank) throws MPIException {
        Graph graph = errors.get(MPI.ERR_TOPOLOGY, () -> typed().graph());
        return errors.get(MPI.ERR_RANK, () -> graph.neighborsOf(rank));
    }

    /** Returns this rank's edges in a distributed graph ({@code MPI_Dist_graph_neighbors}). */
    public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
        return new DistGraphNeighbors(errors.get(MPI.ERR_TOPOLOGY, () -> typed().distGraph()));
    }

    /** Returns the rank that this one would best have in a graph, or {@link MPI#UNDEFINED} ({@code MPI_Graph_map}). */
    public int map(int[] index, int[] edges) throws MPIException {
        return errors.get(() -> typed().mapGraph(Edges.byNode(index, edges))).orElse(MPI.UNDEFINED);
    }
}
