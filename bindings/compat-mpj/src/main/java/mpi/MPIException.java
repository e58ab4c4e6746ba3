package mpi;

import mpjdev.MPJDevException;

/** A call that was refused or has failed. It is unchecked, so the methods do not declare it. */
public class MPIException extends MPJDevException {
    private static final long serialVersionUID = 1;

    /** Makes one that says nothing. */
    public MPIException() {}

    /** Makes one with a message. */
    public MPIException(String message) {
        super(message);
    }

    /** Makes one that stands for another. */
    public MPIException(Throwable cause) {
        super(cause);
    }
}
