package io.github.panampi.mpi;

import java.util.Optional;

/** A request that adds something to one native operation. */
sealed interface Forwarding extends Request permits Persistent, Valued {
    Operation operation();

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
