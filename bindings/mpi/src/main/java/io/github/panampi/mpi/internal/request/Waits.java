package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Pending;
import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.tool.Span;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/**
 * Waits outside the library, which a time limit or an interrupt can end. A platform thread polls, and a virtual thread parks
 * while the {@link Progress} thread polls for it. Either way the waiting thread completes the request itself.
 */
public final class Waits {
    private Waits() {}

    /** Tells whether this thread must park where another would block in the library. */
    public static boolean parks() {
        return Thread.currentThread().isVirtual() && !Progress.BACKGROUND.inside();
    }

    public static Optional<Status> await(Request request, Duration timeout) throws InterruptedException {
        long nanos = Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
        long start = System.nanoTime();
        while (!request.test()) {
            if (Thread.interrupted()) {
                throw new InterruptedException("Interrupted while waiting for a request" + onThisRank());
            }
            long left = nanos - (System.nanoTime() - start);
            if (left <= 0) {
                return Optional.empty();
            }
            until(call -> ready(call, request), left);
        }
        return Optional.of(request.await());
    }

    /** Completes a request, unless an interrupt ends the wait. */
    static void complete(Request request) {
        while (!request.test()) {
            until(call -> ready(call, request));
        }
    }

    /** Waits until the library's wait for an operation would return at once, unless an interrupt comes first. */
    public static void untilSettled(Pending operation) {
        while (!holds(operation::settled)) {
            until(operation::settled);
        }
    }

    private static boolean holds(Predicate<Call> condition) {
        try (Call call = enter()) {
            return condition.test(call);
        }
    }

    /** Completes a request, whatever interrupts come. They stay set. */
    public static Status awaitUninterruptibly(Request request) {
        boolean interrupted = false;
        try {
            while (!request.test()) {
                interrupted |= Thread.interrupted();
                until(call -> ready(call, request), Long.MAX_VALUE);
            }
            return request.await();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Tells whether a test is worth making. Tools do not see the question. */
    static boolean ready(Call call, Request request) {
        return switch (request) {
            case NativeRequest operation -> operation.settled(call);
            case CompositeRequest composite -> composite.ready(call);
            default -> ((ForwardingRequest) request).operation().settled(call);
        };
    }

    /**
     * Waits until something may have become true, and perhaps not as long. It is asked on any thread.
     *
     * @throws CancellationException if the thread is interrupted, which it then stays
     */
    public static void until(Predicate<Call> condition) {
        if (Thread.currentThread().isInterrupted()) {
            CancellationException ended =
                    new CancellationException("A virtual thread was interrupted while it waited" + onThisRank());
            ended.initCause(new InterruptedException());
            throw ended;
        }
        until(condition, Long.MAX_VALUE);
    }

    private static void until(Predicate<Call> condition, long nanos) {
        try (var _ =
                OwnWork.begin(Span.Kind.WAITING, nanos == Long.MAX_VALUE ? "MPI_Wait" : "a wait with a time limit")) {
            pollOrPark(condition, nanos);
        }
    }

    private static void pollOrPark(Predicate<Call> condition, long nanos) {
        long start = System.nanoTime();
        Thread thread = Thread.currentThread();
        if (parks()) {
            Parked parked = new Parked(thread, condition);
            Progress.watch(parked);
            for (long left = nanos;
                    left > 0 && !parked.over && !thread.isInterrupted();
                    left = nanos - (System.nanoTime() - start)) {
                park(left, nanos == Long.MAX_VALUE);
            }
            parked.withdraw();
            return;
        }
        Pace pace = new Pace();
        for (long left = nanos; left > 0 && !thread.isInterrupted(); left = nanos - (System.nanoTime() - start)) {
            if (holds(condition)) {
                return;
            }
            pace.pause(left);
        }
    }

    /** A virtual thread's timed park costs a timer. */
    private static void park(long nanos, boolean forEver) {
        if (forEver) {
            LockSupport.park();
        } else {
            LockSupport.parkNanos(nanos);
        }
    }

    /** A parked thread. Whatever goes wrong only wakes it, and it meets the fault in its own next call. */
    private static final class Parked implements Progress.Watch {
        private final Thread thread;
        private final Predicate<Call> condition;
        private volatile boolean over;

        Parked(Thread thread, Predicate<Call> condition) {
            this.thread = thread;
            this.condition = condition;
        }

        @Override
        public synchronized boolean poll(Call call) {
            try {
                if (!over && condition.test(call)) {
                    wake();
                }
            } catch (RuntimeException _) {
                wake();
            }
            return over;
        }

        @Override
        public void fail(IllegalStateException reason) {
            wake();
        }

        private void wake() {
            over = true;
            LockSupport.unpark(thread);
        }

        /** Returns once the progress thread has let go of what is waited for. */
        synchronized void withdraw() {
            over = true;
        }
    }
}
