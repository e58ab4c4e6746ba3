package mpi;

/**
 * What an error does: {@link MPI#ERRORS_RETURN} throws it, and the other two end the job. Files start with the first,
 * communicators and windows with {@link MPI#ERRORS_ARE_FATAL}. Errors of any other object follow {@link MPI#COMM_WORLD}.
 */
public final class Errhandler {
    static final Errhandler FATAL = new Errhandler();
    static final Errhandler ABORT = new Errhandler();
    static final Errhandler RETURN = new Errhandler();

    private Errhandler() {}
}
