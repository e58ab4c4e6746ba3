package io.github.panampi.mpi;

import io.github.panampi.memory.Type;

/**
 * What a receive or a probe found ({@code MPI_Status}). Any other operation has the empty status: {@link Comm#ANY_SOURCE},
 * {@link Comm#ANY_TAG} and no bytes.
 *
 * @param source the rank that sent the message
 * @param tag the message's tag
 * @param bytes the message's size
 * @param cancelled whether the operation was cancelled, and so moved no data ({@code MPI_Test_cancelled})
 */
public record Status(int source, int tag, long bytes, boolean cancelled) {
    /**
     * Returns how many elements the message holds ({@code MPI_Get_count}).
     *
     * @throws IllegalArgumentException if it does not hold a whole number of that type
     */
    public long count(Type<?> type) {
        return count(type.dataSize(), type);
    }

    /**
     * Returns how many items of a datatype the message holds ({@code MPI_Get_count}). For the elements of a last item that
     * is not whole, ask with their {@link Type} ({@code MPI_Get_elements}).
     *
     * @throws IllegalArgumentException if it does not hold a whole number of them
     */
    public long count(Datatype datatype) {
        return bytes == 0 ? 0 : count(datatype.size(), datatype);
    }

    private long count(long size, Object type) {
        if (size == 0 || bytes % size != 0) {
            throw new IllegalArgumentException(
                    "A message of " + bytes + " bytes does not hold a whole number of " + type + " elements");
        }
        return bytes / size;
    }
}
