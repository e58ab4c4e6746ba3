package io.github.panampi.mpi;

import io.github.panampi.lifecycle.Call;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An operation, and the value that is made when it completes. */
final class Valued<T> implements ValueRequest<T>, Forwarding, Epilogue {
    private final Operation operation;
    private final Function<Call, T> maker;
    private final Epilogue ending;
    private @Nullable T value;

    private Valued(Operation operation, Epilogue ending, Function<Call, T> maker) {
        this.operation = operation;
        this.ending = ending;
        this.maker = maker;
    }

    /** The maker runs once, inside the call that completes the operation, and may read the operation's frame. */
    static <T> ValueRequest<T> of(Operation operation, Epilogue ending, Function<Call, T> maker) {
        Valued<T> request = new Valued<>(operation, ending, maker);
        operation.then(request);
        return request;
    }

    @Override
    public void completed(Call call) {
        value = maker.apply(call);
    }

    @Override
    public void released(Call call) {
        ending.released(call);
    }

    @Override
    public T get() {
        operation.await();
        return Objects.requireNonNull(value);
    }

    @Override
    public Operation operation() {
        return operation;
    }

    @Override
    public void close() {
        operation.close();
    }
}
