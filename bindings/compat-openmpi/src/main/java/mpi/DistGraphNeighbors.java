package mpi;

import io.github.panampi.mpi.DistGraph;

/** One rank's edges in a distributed graph. Without weights, each weight is 0. */
public final class DistGraphNeighbors {
    private final DistGraph graph;

    DistGraphNeighbors(DistGraph graph) {
        this.graph = graph;
    }

    /** Returns the number of edges that end here. */
    public int getInDegree() {
        return graph.sources().ranks().size();
    }

    /** Returns the number of edges that start here. */
    public int getOutDegree() {
        return graph.destinations().ranks().size();
    }

    /** Tells whether the edges have weights. */
    public boolean isWeighted() {
        return graph.sources().weights().isPresent();
    }

    /** Returns where an edge comes from. */
    public int getSource(int i) {
        return graph.sources().ranks().get(i);
    }

    /** Returns the weight of an edge that ends here. */
    public int getSourceWeight(int i) {
        return graph.sources().weights().map(weights -> weights.get(i)).orElse(0);
    }

    /** Returns where an edge leads. */
    public int getDestination(int i) {
        return graph.destinations().ranks().get(i);
    }

    /** Returns the weight of an edge that starts here. */
    public int getDestinationWeight(int i) {
        return graph.destinations().weights().map(weights -> weights.get(i)).orElse(0);
    }
}
