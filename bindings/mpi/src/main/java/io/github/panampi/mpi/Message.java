package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.p2p.MatchedMessage;

/**
 * A message that a matched probe has set aside, so that no other thread or receive can take it ({@code MPI_Message}).
 * Receive it exactly once: its sender may wait until then. A receive that refuses its arguments leaves it here.
 */
public sealed interface Message permits MatchedMessage {
    /** Returns the message's source, tag and size. */
    Status status();

    /** Receives the message ({@code MPI_Mrecv}). */
    Status recv(Buf<?> into);

    /** Starts to receive the message ({@code MPI_Imrecv}). The request cannot be cancelled. */
    Request irecv(Buf<?> into);

    /**
     * Receives the message into a new array of just its length.
     *
     * @throws IllegalArgumentException if it is not a whole number of such elements, or too many for an array
     */
    <A> A recvArray(Type<A> type);

    /**
     * Receives the message and decodes it.
     *
     * @throws CodecException if it cannot be decoded
     */
    <T> T recvObject(Codec<T> codec);
}
