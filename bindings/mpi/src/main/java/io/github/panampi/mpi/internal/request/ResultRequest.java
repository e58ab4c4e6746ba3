package io.github.panampi.mpi.internal.request;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.ValueRequest;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operation, and the value that is made when it completes. */
public final class ResultRequest<T> implements ValueRequest<T>, ForwardingRequest, CompletionAction {
    private final NativeRequest operation;
    private final Function<Call, Supplier<T>> maker;
    private final CompletionAction ending;
    private @Nullable Supplier<T> value;

    private ResultRequest(NativeRequest operation, CompletionAction ending, Function<Call, Supplier<T>> maker) {
        this.operation = operation;
        this.ending = ending;
        this.maker = maker;
    }

    /** The maker runs once, inside the call that completes the operation, and may read the operation's frame. */
    public static <T> ValueRequest<T> of(NativeRequest operation, CompletionAction ending, Function<Call, T> maker) {
        return deferred(operation, ending, call -> {
            T made = maker.apply(call);
            return () -> made;
        });
    }

    /** The same for a value that the program's own code has to finish, which each {@link #get} leaves to a supplier. */
    public static <T> ValueRequest<T> deferred(
            NativeRequest operation, CompletionAction ending, Function<Call, Supplier<T>> maker) {
        ResultRequest<T> request = new ResultRequest<>(operation, ending, maker);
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
        // A stage of this request's future asks on a thread that may not be allowed to call the library.
        if (value == null || operation.open()) {
            operation.await();
        }
        return Objects.requireNonNull(value).get();
    }

    @Override
    public NativeRequest operation() {
        return operation;
    }

    @Override
    public void close() {
        operation.close();
    }
}
