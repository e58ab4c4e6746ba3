package xdev;

/** The widest name under which a program catches an {@link mpi.MPIException}. */
public class XDevException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public XDevException() {}

    /** Makes one with a message. */
    public XDevException(String message) {
        super(message);
    }

    /** Makes one that stands for another. */
    public XDevException(Throwable cause) {
        super(cause);
    }
}
