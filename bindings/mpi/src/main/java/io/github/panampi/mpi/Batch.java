package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.p2p.MessageBatch;

/**
 * Nonblocking sends and receives that complete together, as in a halo exchange.
 *
 * <p>It does what a list of {@link Request}s and {@link Request#awaitAll} do, but has no object for each message. Use
 * one batch for round after round, and it allocates nothing. One thread at a time may use it; dropping it is safe.
 *
 * {@snippet :
 * Batch halos = world.batch();
 * for (int step = 0; step < steps; step++) {
 *     halos.irecv(fromLeft, left, tag);
 *     halos.isend(toRight, right, tag);
 *     halos.awaitAll();
 * }
 * }
 */
public sealed interface Batch extends AutoCloseable permits MessageBatch {
    /** Starts a send ({@code MPI_Isend}). Leave the buffer unchanged until {@link #awaitAll} returns. */
    void isend(Buf<?> data, int destination, int tag);

    /**
     * Starts a receive ({@code MPI_Irecv}). The buffer holds the message once {@link #awaitAll} returns.
     *
     * @return the index of its {@link #status}
     */
    int irecv(Buf<?> into, int source, int tag);

    /**
     * Waits until all that was started is complete ({@code MPI_Waitall}), which begins a new round.
     *
     * @throws MpiException if a message failed; those still pending are then given up
     */
    void awaitAll();

    /** Returns the status of a receive of the round that was last awaited, until the next round starts a message. */
    Status status(int index);

    /** Gives up what is pending, as {@link Request#close} does. The batch cannot be used again. */
    @Override
    void close();
}
