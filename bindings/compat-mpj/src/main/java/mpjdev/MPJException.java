package mpjdev;

/** An exception of MPJ Express's devices, which is easily imported in place of {@link mpi.MPIException}. */
public class MPJException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes one with a message. */
    public MPJException(String message) {
        super(message);
    }
}
