package mpjdev;

/** The fields of an {@link mpi.Status}. Some programs import it under this name. */
public class Status {
    /** The rank that sent the message. */
    public int source;
    /** The message's tag. */
    public int tag;
    /** The place of the request in its array, after a wait or a test of several. */
    public int index;
    /** The items that were received. A probe knows no datatype and leaves it undefined: use {@link mpi.Status#Get_count}. */
    public int count;
    /** The elements that were received. A probe leaves it undefined: use {@link mpi.Status#Get_elements}. */
    public int numEls;
    /** The size of a message of primitives. */
    public int countInBytes;

    /** Makes one of zeros. */
    public Status() {}
}
