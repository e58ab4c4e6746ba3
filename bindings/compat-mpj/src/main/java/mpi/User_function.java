package mpi;

/** A program's own way to combine values in a reduction ({@code MPI_User_function}). */
public abstract class User_function {
    /** For subclasses. */
    public User_function() {}

    /**
     * Replaces each of {@code count} items of {@code inoutvec} with the combination of {@code invec}'s and its own.
     * {@code invec} stands for the lower ranks. The count is always that of the whole reduction. It must not call MPI.
     */
    public abstract void Call(
            Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype);
}
