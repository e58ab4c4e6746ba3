package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.request.Progress.BACKGROUND;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A request as a future. The {@link Progress} thread makes all calls on the request, and a new virtual thread completes the
 * future, so that a stage that blocks holds up no other.
 */
public final class RequestFuture extends CompletableFuture<Status> implements Progress.Watch {
    private static final long REST_NANOS = 100_000;

    private final Request request;
    /** Whether the operation has gone on or been cancelled, as opposed to having an outcome for this future. */
    private final CompletableFuture<Boolean> withdrawn = new CompletableFuture<>();
    /** Whether the program is ending this future itself, by a cancel or a time limit. */
    private volatile boolean unwanted;
    /** Completes this future with the operation's outcome. */
    private volatile @Nullable Runnable outcome;

    private boolean checked;
    private boolean cancelling;

    private RequestFuture(Request request) {
        this.request = request;
    }

    public static CompletableFuture<Status> of(Request request) {
        enter().close();
        if (!BACKGROUND.concurrent() && !BACKGROUND.canTakeTurns()) {
            throw new IllegalStateException("toFuture needs thread level MULTIPLE in a callback, beside OpenSHMEM, and"
                    + " where other code has started the library" + onThisRank());
        }
        RequestFuture future = new RequestFuture(request);
        Progress.watch(future);
        return future;
    }

    @Override
    public boolean poll(Call call) {
        try {
            if (!checked) {
                checked = true;
                operations().forEach(NativeRequest::checkAccess);
            }
            boolean giveUp = unwanted && !cancelling;
            Status status = finish(call);
            if (status == null && giveUp) {
                return cancelRequest(call);
            }
            if (status != null) {
                end(status.cancelled() ? () -> super.cancel(false) : () -> super.complete(status), status.cancelled());
            }
            return status != null;
        } catch (RuntimeException | Error e) {
            end(() -> super.completeExceptionally(e), false);
            return true;
        }
    }

    private List<NativeRequest> operations() {
        return switch (request) {
            case NativeRequest operation -> List.of(operation);
            case SendRecvRequest both -> both.operations();
            case CompositeRequest _ -> List.of();
            default -> List.of(((ForwardingRequest) request).operation());
        };
    }

    /** Returns the status if the request is complete. */
    private @Nullable Status finish(Call call) {
        List<NativeRequest> operations = operations();
        if (operations.isEmpty()) {
            return Waits.ready(call, request) && request.test() ? request.await() : null;
        }
        for (NativeRequest operation : operations) {
            // The program may test or close the request meanwhile, and must not find it taken.
            synchronized (operation) {
                if (!operation.settled(call) || !operation.test()) {
                    return null;
                }
            }
        }
        return operations.getLast().status();
    }

    /** Asks for a cancel, and tells whether the watch is over because the operation has to go on. */
    private boolean cancelRequest(Call call) {
        List<NativeRequest> operations = operations();
        try {
            if (operations.size() == 1) {
                cancelling = operations.getFirst().cancelUnlessTaken(call);
            } else {
                request.cancel();
                cancelling = true;
            }
        } catch (UnsupportedOperationException _) {
            cancelling = false;
        }
        return !cancelling && withdrawn.complete(true);
    }

    private void end(Runnable completion, boolean cancelled) {
        outcome = completion;
        boolean asked = cancelled && cancelling;
        withdrawn.complete(asked);
        if (!asked) {
            onNewThread(completion);
        }
    }

    @Override
    public void fail(IllegalStateException reason) {
        end(() -> super.completeExceptionally(reason), false);
    }

    @Override
    public void awaitFailed(long deadline) {
        while (!isDone() && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(REST_NANOS);
        }
    }

    /**
     * Cancels a receive, and tells whether the program may end this future. If the message came first, that ends it, so that
     * nothing is received unnoticed.
     */
    private boolean withdraw() {
        if (isDone()) {
            return false;
        }
        unwanted = true;
        Progress.wake();
        // A callback keeps the progress thread out of the library, so there the cancel follows later.
        if ((!BACKGROUND.concurrent() && BACKGROUND.inside()) || withdrawn.join()) {
            return true;
        }
        Objects.requireNonNull(outcome).run();
        return false;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return withdraw() ? super.cancel(mayInterruptIfRunning) : isCancelled();
    }

    @Override
    public CompletableFuture<Status> orTimeout(long timeout, TimeUnit unit) {
        return after(timeout, unit, () -> completeExceptionally(new TimeoutException()));
    }

    @Override
    public CompletableFuture<Status> completeOnTimeout(Status value, long timeout, TimeUnit unit) {
        return after(timeout, unit, () -> complete(value));
    }

    /** Ending this future may wait for the library, which the one thread behind all the JVM's time limits must not. */
    private CompletableFuture<Status> after(long timeout, TimeUnit unit, Runnable ending) {
        CompletableFuture<Boolean> late = new CompletableFuture<Boolean>().completeOnTimeout(true, timeout, unit);
        var _ = late.thenAccept(expired -> {
            if (expired) {
                onNewThread(ending);
            }
        });
        var _ = whenComplete((_, _) -> late.complete(false));
        return this;
    }

    private static void onNewThread(Runnable completion) {
        Thread.ofVirtual().name("panampi-future").start(completion);
    }

    @Override
    public boolean complete(Status value) {
        return withdraw() && super.complete(value);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        return withdraw() && super.completeExceptionally(failure);
    }
}
