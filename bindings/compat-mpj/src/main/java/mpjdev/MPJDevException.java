package mpjdev;

import xdev.XDevException;

/** A name under which a program catches an {@link mpi.MPIException}. */
public class MPJDevException extends XDevException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public MPJDevException() {}

    /** Makes one with a message. */
    public MPJDevException(String message) {
        super(message);
    }

    /** Makes one that stands for another. */
    public MPJDevException(Throwable cause) {
        super(cause);
    }
}
