package mpi;

/** A graph, as {@link Intracomm#Create_graph} takes it. */
public final class GraphParms {
    /** For each node, where its neighbours end in {@link #edges}. */
    public int[] index;
    /** The nodes' neighbours, one node after the other. */
    public int[] edges;

    /** Makes a graph of no nodes. */
    public GraphParms() {
        this(new int[0], new int[0]);
    }

    GraphParms(int[] index, int[] edges) {
        this.index = index;
        this.edges = edges;
    }
}
