package io.github.panampi.tool;

import java.util.Optional;

/**
 * One message or block of data, as this rank sees it.
 *
 * <p>A collective is described by its arguments, not by the library's algorithm, and the same with or without
 * {@code MPI_IN_PLACE}. A buffer with a block for each rank gives a transfer for each, this rank's own included.
 */
public interface Transfer {
    /** Which way the data goes. */
    enum Kind {
        /** Out, in a message or a collective. */
        SEND,
        /** In, from a message or a collective. */
        RECEIVE,
        /** Into the peer's memory. */
        PUT,
        /** Out of the peer's memory. */
        GET,
        /** Into a file. */
        WRITE,
        /** Out of a file. */
        READ,
        /** Nowhere: a pending request without data, such as that of {@code MPI_Ibarrier}. */
        NO_DATA
    }

    /** Returns which way the data goes. */
    Kind kind();

    /** Returns the function that described it: {@code MPI_Irecv}, say, when the call is {@code MPI_Wait}. */
    NativeFunction function();

    /** Returns the other side's world rank, or {@link Invocation#ANY} or {@link Invocation#NONE}. */
    int peer();

    /** Returns the tag, or {@link Invocation#ANY} or {@link Invocation#NONE}. */
    int tag();

    /** Returns the communicator or window, as {@link Invocation#communicator} does. */
    String communicator();

    /** Returns the size of the data, without the gaps of its type. */
    long bytes();

    /** Returns the communicator, window, file or team. */
    CommInfo comm();

    /** Returns the type of the data, as this rank has declared it. */
    TypeSignature datatype();

    /** Returns the number of its request, which no other in this process has, or 0 in a blocking call. */
    long request();

    /** Tells whether this is a send that never waits for its receiver: a buffered or a partitioned one. */
    boolean buffered();

    /** Returns the program's whole buffer, if some tool {@linkplain Tool#inspectsRequests asks for that}. */
    Optional<BufferInfo> buffer();
}
