package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.tool.Span;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;

/**
 * A future as a request. It stays in Java: a native generalized request would have to be completed from the future's
 * thread, which may outlive the runtime, and at most thread levels may not call the library.
 */
public final class FutureRequest implements CompositeRequest {
    private final Future<?> future;
    private volatile boolean active = true;

    public FutureRequest(Future<?> future) {
        this.future = Objects.requireNonNull(future, "future");
    }

    @Override
    public boolean active() {
        return active;
    }

    @Override
    public Status await() {
        if (Waits.parks()) {
            Waits.complete(this);
        }
        try (var _ = OwnWork.begin(Span.Kind.WAITING, PolledRequestLists.FOR_A_FUTURE)) {
            while (!test()) {
                PolledRequestLists.rest();
            }
        }
        return peek().orElseThrow();
    }

    @Override
    public boolean test() {
        if (future.isDone()) {
            active = false;
        }
        return peek().isPresent() && !active;
    }

    @Override
    public Optional<Status> peek() {
        try (Call call = enter()) {
            // As in any wait, this rank's messages must move: the future may depend on a peer that waits for them.
            Pace.nudge(call, NativeStatus.alloc(call, 1));
        }
        return switch (future.state()) {
            case RUNNING -> Optional.empty();
            case SUCCESS -> Optional.of(NativeStatus.EMPTY);
            case CANCELLED -> Optional.of(NativeStatus.CANCELLED);
            case FAILED -> throw new CompletionException(future.exceptionNow());
        };
    }

    @Override
    public void cancel() {
        future.cancel(false);
    }

    @Override
    public void close() {}
}
