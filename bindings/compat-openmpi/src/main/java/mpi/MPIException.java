package mpi;

/** An error of MPI. Its code is its class, and both are one of the {@code MPI.ERR_} constants on every library. */
public final class MPIException extends Exception {
    private static final long serialVersionUID = 1;

    /** The error's class. */
    private final int errorClass;

    /** Makes an exception of the program's own, whose class is {@link MPI#SUCCESS}. */
    public MPIException(String message) {
        this(MPI.SUCCESS, message);
    }

    /** Wraps another exception, with the class {@link MPI#SUCCESS}. */
    public MPIException(Throwable cause) {
        super(cause);
        errorClass = MPI.SUCCESS;
    }

    MPIException(int errorClass, String message) {
        super(message);
        this.errorClass = errorClass;
    }

    MPIException(int errorClass, RuntimeException cause) {
        super(Wording.of(String.valueOf(cause.getMessage())), cause);
        this.errorClass = errorClass;
    }

    /** Returns the error's code. */
    public int getErrorCode() {
        return errorClass;
    }

    /** Returns the error's class ({@code MPI_Error_class}). */
    public int getErrorClass() {
        return errorClass;
    }
}
