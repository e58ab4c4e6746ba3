package mpi;

/** The two ends of a move along a grid. Beyond an edge that does not wrap, an end is {@link MPI#PROC_NULL}. */
public final class ShiftParms {
    /** The rank whose data moves here. */
    public int rank_source;
    /** The rank to which this one's data moves. */
    public int rank_dest;

    ShiftParms(int rank_source, int rank_dest) {
        this.rank_source = rank_source;
        this.rank_dest = rank_dest;
    }
}
