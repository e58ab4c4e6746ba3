package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.request.ResultRequest;

/**
 * An operation in flight that makes a value.
 *
 * @param <T> what it makes
 */
public sealed interface ValueRequest<T> extends Request permits ResultRequest {
    /** Waits until the operation is complete, and returns its value, as often as asked ({@code MPI_Wait}). */
    T get();
}
