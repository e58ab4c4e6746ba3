package mpi;

/** An object that holds something of the library's until it is freed. */
public interface Freeable {
    /** Frees the object, which is null from then on. */
    void free() throws MPIException;
}
