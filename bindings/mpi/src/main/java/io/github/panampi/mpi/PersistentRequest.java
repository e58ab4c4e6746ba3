package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.request.NativePersistent;
import java.util.Arrays;
import java.util.List;

/**
 * An operation that is set up once and started many times. Between rounds it counts as complete, with the status of
 * the last round.
 *
 * <p>Each start reads the buffers as they are then, heap arrays included. A round that the library reports as failed
 * is the last. The request is freed by {@link #close}, or else with the runtime.
 */
public sealed interface PersistentRequest extends Request
        permits PartitionedSend, PartitionedReceive, NativePersistent {
    /**
     * Starts a round ({@code MPI_Start}).
     *
     * @throws IllegalStateException if the last round has not been awaited, or tested with success
     */
    void start();

    /** Frees the request ({@code MPI_Request_free}). A round in flight is given up as {@link Request#close} says. */
    @Override
    void close();

    /** Starts a round of each ({@code MPI_Startall}). If one cannot start, none does. */
    static void startAll(PersistentRequest... requests) {
        startAll(Arrays.asList(requests));
    }

    /** Starts a round of each ({@code MPI_Startall}). If one cannot start, none does. */
    static void startAll(List<? extends PersistentRequest> requests) {
        NativePersistent.startAll(requests.toArray(new NativePersistent[0]));
    }
}
