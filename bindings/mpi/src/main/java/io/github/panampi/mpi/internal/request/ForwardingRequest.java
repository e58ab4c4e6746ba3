package io.github.panampi.mpi.internal.request;

import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.util.Optional;

/** A request that adds something to one native operation. */
public sealed interface ForwardingRequest extends Request permits NativePersistent, ResultRequest, ShortRequest {
    NativeRequest operation();

    @Override
    default Status await() {
        return operation().await();
    }

    @Override
    default boolean test() {
        return operation().test();
    }

    @Override
    default Optional<Status> peek() {
        return operation().peek();
    }

    @Override
    default void cancel() {
        operation().cancel();
    }
}
