package io.github.panampi.mpi.pool;

import io.github.panampi.mpi.CodecException;
import java.io.IOException;
import java.io.InvalidClassException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The executor that the master sees: the tasks that wait, and their futures. It never calls MPI. */
final class Submissions implements TaskPool {
    /** A task from its submission until its future is complete. Running it, after {@link #shutdownNow}, runs it here. */
    static final class Entry implements Runnable {
        final byte[] bytes;
        final CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        private final Callable<?> task;

        private Entry(Callable<?> task, byte[] bytes) {
            this.task = task;
            this.bytes = bytes;
        }

        @Override
        public void run() {
            try {
                task.call();
            } catch (Exception e) {
                throw new CompletionException(e);
            }
        }
    }

    record WithResult<T extends @Nullable Object>(Runnable action, T result) implements Task<T> {
        @Override
        public T call() {
            action.run();
            return result;
        }
    }

    private final Wire wire;
    private final int workers;
    private final Semaphore changes = new Semaphore(0);
    private final CountDownLatch terminated = new CountDownLatch(1);

    // These change under the lock.
    private final Queue<Entry> waiting = new ArrayDeque<>();
    private int unfinished;
    private boolean shutDown;
    private boolean masterRuns;
    private @Nullable Throwable failure;

    Submissions(Wire wire, int workers) {
        this.wire = wire;
        this.workers = workers;
    }

    synchronized void start(Master master) {
        masterRuns = true;
        Thread.ofPlatform().name("panampi-master").daemon().start(() -> {
            try {
                master.run(this);
            } catch (Throwable thrown) {
                fail(thrown);
                shutdownNow();
            }
            synchronized (this) {
                masterRuns = false;
                shutdown();
            }
        });
    }

    private synchronized void fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
    }

    synchronized void throwIfFailed() throws Exception {
        switch (failure) {
            case null -> {}
            case Exception exception -> throw exception;
            case Error error -> throw error;
            default -> throw new ExecutionException(failure);
        }
    }

    synchronized boolean isOver() {
        return !masterRuns && isTerminated();
    }

    /** Sleeps until there may be something to do. An interrupt ends the pool, as {@link #shutdownNow} does. */
    void awaitChange(long nanos) {
        try {
            if (changes.tryAcquire(nanos, TimeUnit.NANOSECONDS)) {
                changes.drainPermits();
            }
        } catch (InterruptedException e) {
            fail(e);
            shutdownNow();
        }
    }

    /** Returns the oldest task that waits and is not cancelled. */
    synchronized @Nullable Entry take() {
        Entry next = waiting.poll();
        for (; next != null && next.future.isDone(); next = waiting.poll()) {
            finished(1);
        }
        return next;
    }

    /** Completes a future on another thread, so that a dependent stage which blocks holds up no messages. */
    void settle(Entry entry, Wire.Reply reply) {
        Thread.ofVirtual().start(() -> {
            wire.settle(entry.future, reply);
            finished(1);
        });
    }

    private synchronized void finished(int tasks) {
        unfinished -= tasks;
        if (shutDown && unfinished == 0) {
            terminated.countDown();
            changes.release();
        }
    }

    private Entry entryOf(Callable<?> task) {
        try {
            return new Entry(task, wire.pack(Objects.requireNonNull(task, "task")));
        } catch (InvalidClassException e) {
            Entry refused = new Entry(task, new byte[0]);
            refused.future.completeExceptionally(new CodecException("The task cannot travel: " + e.getMessage(), e));
            return refused;
        } catch (IOException e) {
            throw new RejectedExecutionException(
                    "A task and all that it captures must be serializable, and a lambda is"
                            + " only if its type is, as TaskPool.Task is: " + e,
                    e);
        }
    }

    @SuppressWarnings("unchecked") // The result is a copy of what the callable returned.
    private synchronized <T extends @Nullable Object> CompletableFuture<T> enqueue(Entry entry) {
        if (shutDown) {
            throw new RejectedExecutionException("The task pool is shut down");
        }
        waiting.add(entry);
        unfinished++;
        changes.release();
        return (CompletableFuture<T>) entry.future;
    }

    @Override
    public int workers() {
        return workers;
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Task<T> task) {
        return enqueue(entryOf(task));
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return enqueue(entryOf(task));
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        return submit(new WithResult<>(Objects.requireNonNull(task, "task"), result));
    }

    @Override
    public Future<?> submit(Runnable task) {
        return this.<@Nullable Object>submit(task, null);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The stage keeps the failure for the end of the pool.
    public void execute(Runnable task) {
        Entry entry = entryOf(new WithResult<@Nullable Object>(Objects.requireNonNull(task, "task"), null));
        entry.future.whenComplete((_, thrown) -> {
            if (thrown != null && !entry.future.isCancelled()) {
                fail(new ExecutionException(thrown));
            }
        });
        enqueue(entry);
    }

    /** Submits all the tasks, or none if one cannot be serialized. */
    private <T extends @Nullable Object> List<CompletableFuture<T>> submitAll(Collection<? extends Callable<T>> tasks) {
        List<Entry> entries = tasks.stream().map(this::entryOf).toList();
        return entries.stream().map(this::<T>enqueue).toList();
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return invokeAll(tasks, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        List<CompletableFuture<T>> futures = submitAll(tasks);
        try {
            CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                    .get(timeout, unit);
        } catch (ExecutionException | TimeoutException e) {
            // Each future tells its own outcome.
        } finally {
            futures.forEach(future -> future.cancel(false));
        }
        return List.copyOf(futures);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        try {
            return invokeAny(tasks, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new AssertionError("That many nanoseconds are 292 years", e);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The stages only pass an outcome on.
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        if (tasks.isEmpty()) {
            throw new IllegalArgumentException("There is no task to invoke");
        }
        List<CompletableFuture<T>> futures = submitAll(tasks);
        CompletableFuture<T> first = new CompletableFuture<>();
        AtomicInteger hopeful = new AtomicInteger(futures.size());
        for (CompletableFuture<T> future : futures) {
            future.whenComplete((result, thrown) -> {
                if (thrown == null) {
                    first.complete(result);
                } else if (hopeful.decrementAndGet() == 0) {
                    first.completeExceptionally(new CompletionException(thrown));
                }
            });
        }
        try {
            return first.get(timeout, unit);
        } finally {
            futures.forEach(future -> future.cancel(false));
        }
    }

    @Override
    public synchronized void shutdown() {
        shutDown = true;
        finished(0);
    }

    @Override
    public List<Runnable> shutdownNow() {
        List<Entry> dropped;
        synchronized (this) {
            shutDown = true;
            dropped = List.copyOf(waiting);
            waiting.clear();
        }
        List<Runnable> neverRun = new ArrayList<>();
        for (Entry entry : dropped) {
            if (!entry.future.isDone() && entry.future.cancel(false)) {
                neverRun.add(entry);
            }
        }
        finished(dropped.size());
        return neverRun;
    }

    @Override
    public synchronized boolean isShutdown() {
        return shutDown;
    }

    @Override
    public boolean isTerminated() {
        return terminated.getCount() == 0;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return terminated.await(timeout, unit);
    }
}
