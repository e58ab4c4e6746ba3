package mpi;

/** A communicator, a window or a file: each has an error handler of its own. */
abstract class Handled {
    final Errors errors;

    Handled(Errors errors) {
        this.errors = errors;
    }

    /**
     * Sets what errors do ({@code MPI_Comm_set_errhandler} and its siblings). A communicator hands that on to those that
     * are made from it later.
     */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        errors.use(errhandler);
    }

    /** Returns what errors do ({@code MPI_Comm_get_errhandler} and its siblings). */
    public Errhandler getErrhandler() throws MPIException {
        return errors.handler();
    }

    /** Ends the job if errors here do ({@code MPI_Comm_call_errhandler} and its siblings). */
    public void callErrhandler(int errorCode) throws MPIException {
        errors.call(errorCode);
    }
}
