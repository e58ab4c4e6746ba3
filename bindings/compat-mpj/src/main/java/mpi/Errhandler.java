package mpi;

/** What an error leads to: {@link MPI#ERRORS_RETURN} or {@link MPI#ERRORS_ARE_FATAL}. */
public final class Errhandler {
    static final Errhandler FATAL = new Errhandler();
    static final Errhandler RETURN = new Errhandler();

    private Errhandler() {}
}
