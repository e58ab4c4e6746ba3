package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.p2p.AttachedBuffer;

/**
 * The memory that holds this process's {@link SendMode#BUFFERED} messages until they are delivered. A message that does
 * not fit is refused with {@link ErrorClass#BUFFER}, and nothing of it is sent.
 *
 * @see Mpi#attachSendBuffer
 */
public sealed interface SendBuffer extends AutoCloseable permits AttachedBuffer {
    /** Waits until the messages in the buffer are on their way, so that all its room is free ({@code MPI_Buffer_flush}). */
    void flush();

    /** Waits as {@link #flush} does, and frees the buffer ({@code MPI_Buffer_detach}). Closing the runtime does so too. */
    @Override
    void close();
}
