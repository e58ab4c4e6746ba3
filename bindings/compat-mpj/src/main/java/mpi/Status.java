package mpi;

/** What a receive or a probe found ({@code MPI_Status}). */
public class Status extends mpjdev.Status {
    private long bytes;
    private boolean cancelled;

    /** Makes the status of no message. */
    public Status() {
        source = MPI.ANY_SOURCE;
        tag = MPI.ANY_TAG;
    }

    /** Describes a probe's message. */
    Status(io.github.panampi.mpi.Status typed) {
        source = switch (typed.source()) {
            case io.github.panampi.mpi.Comm.ANY_SOURCE -> MPI.ANY_SOURCE;
            case io.github.panampi.mpi.Comm.PROC_NULL -> MPI.PROC_NULL;
            default -> typed.source();
        };
        tag = typed.tag() == io.github.panampi.mpi.Comm.ANY_TAG ? MPI.ANY_TAG : typed.tag();
        bytes = typed.bytes();
        countInBytes = bytes > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) bytes;
        cancelled = typed.cancelled();
        count = MPI.UNDEFINED;
        numEls = MPI.UNDEFINED;
    }

    /** Describes a receive. Of a datatype without elements, as many items arrive as were asked for. */
    Status(io.github.panampi.mpi.Status typed, Datatype type, int asked) {
        this(typed);
        numEls = elements(type);
        count = type.Size() == 0 ? asked : whole(numEls, type.Size());
    }

    final Status at(int place) {
        index = place;
        return this;
    }

    static int typedTag(int tag) {
        return tag == MPI.ANY_TAG ? io.github.panampi.mpi.Comm.ANY_TAG : tag;
    }

    /** Returns the items in the message, or {@link MPI#UNDEFINED} if the last is not whole ({@code MPI_Get_count}). */
    public int Get_count(Datatype datatype) {
        return datatype.Size() == 0 ? count : whole(elements(datatype), datatype.Size());
    }

    /** Returns the elements in the message ({@code MPI_Get_elements}). */
    public int Get_elements(Datatype datatype) {
        return elements(datatype);
    }

    private int elements(Datatype type) {
        Base base = type.map.base();
        return base == Base.OBJECT ? whole(ObjectPost.objectsIn(bytes), 1) : whole(bytes, base.bytes());
    }

    private static int whole(long amount, int unit) {
        boolean defined = unit > 0 && amount >= 0 && amount % unit == 0 && amount / unit <= Integer.MAX_VALUE;
        return defined ? (int) (amount / unit) : MPI.UNDEFINED;
    }

    /** Tells whether the receive was cancelled ({@code MPI_Test_cancelled}). */
    public boolean Test_cancelled() {
        return cancelled;
    }

    /** Does nothing, since a status holds nothing native. */
    public void free() {}
}
