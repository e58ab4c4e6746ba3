package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.request.CompositeRequest;
import io.github.panampi.mpi.internal.request.ForwardingRequest;
import io.github.panampi.mpi.internal.request.FutureRequest;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.RequestFuture;
import io.github.panampi.mpi.internal.request.RequestLists;
import io.github.panampi.mpi.internal.request.Waits;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/**
 * An operation in flight. It is complete, and its buffer is the program's again, once one of the await or test methods
 * has said so.
 *
 * <p>Dropping a request is safe: the runtime keeps it and its memory until the library is done. One thread at a time may use it.
 * The methods on lists pass over requests that were complete before, as C does over {@code MPI_REQUEST_NULL}. If one of a
 * list fails, they throw its exception; each of the others can still be awaited, and tells its own outcome.
 */
public sealed interface Request extends AutoCloseable
        permits PersistentRequest, ValueRequest, NativeRequest, ForwardingRequest, CompositeRequest {
    /**
     * Waits until the operation is complete, and returns its status, as often as asked ({@code MPI_Wait}).
     *
     * @throws java.util.concurrent.CancellationException on a virtual thread that is interrupted; the request stays pending
     */
    Status await();

    /**
     * Waits as {@link #await()} does, but no longer than a limit, and leaves the core to others during a long wait.
     *
     * @return the status, or nothing if the time ran out; the request then stays pending
     * @throws InterruptedException if the thread is interrupted first; the request stays pending
     */
    default Optional<Status> await(Duration timeout) throws InterruptedException {
        return Waits.await(this, timeout);
    }

    /**
     * Returns a future that completes with the operation, when the buffer is the program's again. It does the waiting from
     * now on, with no further call by the program, and fails if the runtime is closed first. Its stages run on a virtual
     * thread, and so may call MPI only at {@link ThreadLevel#MULTIPLE}.
     *
     * <p>Ending the future early, as {@code cancel} and {@code orTimeout} do, cancels a receive. If the message came first,
     * the future completes with its status instead. Any other operation goes on.
     *
     * @throws IllegalStateException below {@code MULTIPLE}, if OpenSHMEM is open too or other code has started the library
     */
    default CompletableFuture<Status> toFuture() {
        return RequestFuture.of(this);
    }

    /** Tells whether the operation is complete, without waiting ({@code MPI_Test}). */
    boolean test();

    /**
     * Returns the status if the library is done, but leaves the request to be completed ({@code MPI_Request_get_status}).
     * Until then the buffer may not hold the result, and a failure may not show.
     */
    Optional<Status> peek();

    /**
     * Asks for a receive to be cancelled ({@code MPI_Cancel}). It must still be awaited, and its status tells whether
     * the message came first.
     *
     * @throws UnsupportedOperationException for any other operation, which MPI cannot reliably cancel
     */
    void cancel();

    /**
     * Gives the operation up, without waiting. A receive is cancelled; anything else goes on in the background. Does
     * nothing if the operation is complete.
     */
    @Override
    void close();

    /**
     * Returns a request that completes with a future, to be waited for together with messages. It does the work of
     * {@code MPI_Grequest_start} and {@code MPI_Grequest_complete} at any thread level. Cancelling it cancels the future,
     * and the future's failure is thrown as a {@link java.util.concurrent.CompletionException}.
     */
    static Request of(Future<?> future) {
        return new FutureRequest(future);
    }

    /** Waits until all are complete ({@code MPI_Waitall}). Each one's {@link #await} then gives its status. */
    static void awaitAll(Request... requests) {
        awaitAll(Arrays.asList(requests));
    }

    /** Waits until all are complete ({@code MPI_Waitall}). Each one's {@link #await} then gives its status. */
    static void awaitAll(List<? extends Request> requests) {
        RequestLists.all(requests, true);
    }

    /** Waits until one more is complete and returns its index, or nothing if none is left ({@code MPI_Waitany}). */
    static OptionalInt awaitAny(List<? extends Request> requests) {
        return RequestLists.any(requests, true);
    }

    /** Waits until more are complete and returns their indices: none only if none is left ({@code MPI_Waitsome}). */
    static int[] awaitSome(List<? extends Request> requests) {
        return RequestLists.some(requests, true);
    }

    /** Completes all of them if that needs no waiting, and else none ({@code MPI_Testall}). */
    static boolean testAll(List<? extends Request> requests) {
        return RequestLists.all(requests, false);
    }

    /** Completes one more if that needs no waiting, and returns its index ({@code MPI_Testany}). */
    static OptionalInt testAny(List<? extends Request> requests) {
        return RequestLists.any(requests, false);
    }

    /** Completes those that need no waiting, and returns their indices ({@code MPI_Testsome}). */
    static int[] testSome(List<? extends Request> requests) {
        return RequestLists.some(requests, false);
    }
}
