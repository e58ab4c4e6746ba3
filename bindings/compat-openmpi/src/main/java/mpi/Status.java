package mpi;

/** What a receive, a probe or a file access found ({@code MPI_Status}). */
public final class Status {
    private final int source;
    private final int tag;
    private long bytes;
    private boolean cancelled;
    private int index;

    /** Makes the status of an operation that has no sender. */
    Status(long bytes) {
        this.source = MPI.ANY_SOURCE;
        this.tag = MPI.ANY_TAG;
        this.bytes = bytes;
    }

    Status(io.github.panampi.mpi.Status status) {
        source = Ranks.fromTyped(status.source());
        tag = Math.max(status.tag(), MPI.ANY_TAG);
        bytes = status.bytes();
        cancelled = status.cancelled();
    }

    Status at(int place) {
        index = place;
        return this;
    }

    /** Returns the rank that sent the message. */
    public int getSource() {
        return source;
    }

    /** Returns the message's tag. */
    public int getTag() {
        return tag;
    }

    /** Returns {@link MPI#SUCCESS}, since an operation that fails throws. */
    public int getError() {
        return MPI.SUCCESS;
    }

    /** Returns the request's place in the array that was waited for or tested. */
    public int getIndex() {
        return index;
    }

    /** Returns the number of items, or {@link MPI#UNDEFINED} if the last is not whole ({@code MPI_Get_count}). */
    public int getCount(Datatype datatype) throws MPIException {
        long size = datatype.signature().bytes();
        return size == 0 ? 0 : narrow(bytes % size == 0 ? bytes / size : -1);
    }

    /** Returns the number of basic elements, or {@link MPI#UNDEFINED} if the last is not whole ({@code MPI_Get_elements}). */
    public int getElements(Datatype datatype) throws MPIException {
        return narrow(datatype.signature().elementsIn(bytes));
    }

    /** Does what {@link #getElements} does, past the range of an int ({@code MPI_Get_elements_x}). */
    public Count getElementsX(Datatype datatype) throws MPIException {
        long elements = datatype.signature().elementsIn(bytes);
        return new Count(elements < 0 ? MPI.UNDEFINED : elements);
    }

    /** Sets the number of basic elements ({@code MPI_Status_set_elements}). */
    public void setElements(Datatype datatype, int count) throws MPIException {
        setElementsX(datatype, new Count(count));
    }

    /** Does what {@link #setElements} does, past the range of an int ({@code MPI_Status_set_elements_x}). */
    public void setElementsX(Datatype datatype, Count count) throws MPIException {
        if (count.getCount() < 0) {
            throw Errors.misuse(MPI.ERR_COUNT, "The count " + count.getCount() + " is negative");
        }
        bytes = datatype.signature().bytesOf(count.getCount());
    }

    /** Tells whether the operation was cancelled ({@code MPI_Test_cancelled}). */
    public boolean isCancelled() throws MPIException {
        return cancelled;
    }

    /** Sets what {@link #isCancelled} tells ({@code MPI_Status_set_cancelled}). */
    public void setCancelled(boolean flag) throws MPIException {
        cancelled = flag;
    }

    private static int narrow(long count) {
        return count < 0 || count > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) count;
    }
}
