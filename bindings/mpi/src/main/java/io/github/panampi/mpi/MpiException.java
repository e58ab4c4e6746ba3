package io.github.panampi.mpi;

/** An error that the MPI library reported. */
public final class MpiException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What kind of error it is. */
    private final ErrorClass errorClass;

    /** Makes an error of some kind. */
    public MpiException(ErrorClass errorClass, String message) {
        super(message);
        this.errorClass = errorClass;
    }

    /** Returns what kind of error it is ({@code MPI_Error_class}). */
    public ErrorClass errorClass() {
        return errorClass;
    }
}
