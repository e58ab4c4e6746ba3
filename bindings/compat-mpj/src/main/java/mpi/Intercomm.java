package mpi;

/** A communicator of two groups, each of which sends to the other. */
public final class Intercomm extends Comm {
    Intercomm(io.github.panampi.mpi.Comm typed) {
        super(typed);
    }

    @Override
    public Object clone() {
        return new Intercomm(duplicate());
    }

    /** Returns the size of the other group ({@code MPI_Comm_remote_size}). */
    public int Remote_size() {
        return peers().Size();
    }

    /** Returns the other group ({@code MPI_Comm_remote_group}). */
    public Group Remote_group() {
        return peers();
    }

    /** Makes one group of the two, in which the one that says {@code high} comes last ({@code MPI_Intercomm_merge}). */
    public Intracomm Merge(boolean high) {
        return Errors.get(() -> new Intracomm(typed().merge(high)));
    }
}
