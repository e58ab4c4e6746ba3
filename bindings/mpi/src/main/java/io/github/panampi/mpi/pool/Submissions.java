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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The executor that the master sees: the tasks that wait, and their futures. It never calls MPI. */
final class Submissions implements TaskPool {
    /** A task from its submission until its future is complete. Running it, after {@link #shutdownNow}, runs it here. */
    static final class Entry implements Runnable {
        final CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        /** The rank that must run it, or {@link #ANY_WORKER}. */
        final int worker;
        /** How many of the program's tasks it stands for. */
        final int items;

        private final Callable<?> task;
        private byte[] bytes;
        private final int taskBytes;
        private volatile int replyBytes;

        private Entry(Callable<?> task, byte[] bytes, int worker, int items) {
            this.task = task;
            this.bytes = bytes;
            this.worker = worker;
            this.items = items;
            taskBytes = bytes.length;
        }

        /** Returns the serialized task once, so that it takes no memory here while it runs. */
        byte[] takeBytes() {
            byte[] taken = bytes;
            bytes = new byte[0];
            return taken;
        }

        long bytesMoved() {
            return (long) taskBytes + replyBytes;
        }

        /** The entries for all workers have the same array, which counts once. */
        private int heldBytes() {
            return worker == ANY_WORKER || worker == 1 ? taskBytes : 0;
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

    static final int ANY_WORKER = -1;

    /** A submission waits while the tasks that have not begun take more than this. */
    private static final long MOST_WAITING_BYTES = Runtime.getRuntime().maxMemory() / 4;

    final Wire wire;
    final ProgressLine progress = new ProgressLine();

    private final int workers;
    private final Semaphore changes = new Semaphore(0);
    private final CountDownLatch terminated = new CountDownLatch(1);

    // These change under the lock.
    private final Queue<Entry> waiting = new ArrayDeque<>();
    private long waitingBytes;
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
        for (Entry next = waiting.poll(); next != null; next = waiting.poll()) {
            waitingBytes -= next.heldBytes();
            notifyAll();
            if (!next.future.isDone()) {
                return next;
            }
            finished(1);
        }
        return null;
    }

    /** Completes a future on another thread, so that a dependent stage which blocks holds up no messages. */
    void settle(Entry entry, Wire.Reply reply) {
        Thread.ofVirtual().start(() -> {
            entry.replyBytes = reply.bytes().length;
            progress.done(entry.items);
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

    private Entry entryOf(Callable<?> task, int items) {
        try {
            return new Entry(task, wire.pack(Objects.requireNonNull(task, "task")), ANY_WORKER, items);
        } catch (InvalidClassException e) {
            Entry refused = new Entry(task, new byte[0], ANY_WORKER, items);
            refused.future.completeExceptionally(new CodecException("The task cannot travel: " + e.getMessage(), e));
            return refused;
        } catch (IOException e) {
            String advice = CapturedThis.explain(task)
                    .orElse("A task and all that it captures must be serializable, and a lambda is only if its type is,"
                            + " as TaskPool.Task is");
            throw new RejectedExecutionException(advice + ": " + e, e);
        }
    }

    private synchronized void add(Entry entry) {
        if (shutDown) {
            throw new RejectedExecutionException("The task pool is shut down");
        }
        waiting.add(entry);
        waitingBytes += entry.heldBytes();
        unfinished++;
        changes.release();
    }

    @SuppressWarnings("unchecked") // The result is a copy of what the callable returned.
    private <T extends @Nullable Object> CompletableFuture<T> enqueue(Entry entry) {
        add(entry);
        progress.expect(entry.items);
        return (CompletableFuture<T>) entry.future;
    }

    /** Copies one of the program's tasks, once there is room for it. */
    private Entry entryWhenThereIsRoom(Callable<?> task) {
        synchronized (this) {
            try {
                while (waitingBytes > MOST_WAITING_BYTES && !shutDown) {
                    wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new RejectedExecutionException("Interrupted while earlier tasks fill a quarter of the heap", e);
            }
        }
        return entryOf(task, 1);
    }

    Entry submitChunk(Task<?> chunk, int items) {
        Entry entry = entryOf(chunk, items);
        add(entry);
        return entry;
    }

    /** Has every worker run a task, after those that it gets of the earlier ones and before any later one. */
    CompletableFuture<?> everywhere(Task<?> task) {
        Entry first = entryOf(task, 0);
        if (first.future.isDone()) {
            return first.future;
        }
        List<Entry> entries = IntStream.rangeClosed(1, workers)
                .mapToObj(worker -> new Entry(task, first.bytes, worker, 0))
                .toList();
        synchronized (this) {
            entries.forEach(this::add);
        }
        return CompletableFuture.allOf(
                entries.stream().map(entry -> entry.future).toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public <T extends @Nullable Object> Shared<T> share(T value) throws InterruptedException, ExecutionException {
        Shared<T> shared = new Shared<>(this, () -> value);
        return shared.after(shared.distribute(this, new Shared.Constant<>(value)));
    }

    @Override
    public <T extends @Nullable Object> Shared<T> onEachWorker(Task<T> task)
            throws InterruptedException, ExecutionException {
        Shared<T> shared = new Shared<>(this, null);
        return shared.after(shared.distribute(this, Objects.requireNonNull(task, "task")));
    }

    @Override
    public <T extends @Nullable Object, R extends @Nullable Object> Stream<R> map(
            Stream<? extends T> items, Mapper<? super T, ? extends R> function) {
        return Mapping.of(this, items, ChunkSizes.learning(workers), function);
    }

    @Override
    public <T extends @Nullable Object, R extends @Nullable Object> Stream<R> map(
            Stream<? extends T> items, int chunk, Mapper<? super T, ? extends R> function) {
        return Mapping.of(this, items, ChunkSizes.fixed(workers, chunk), function);
    }

    @Override
    public void showProgress() {
        progress.show();
    }

    @Override
    public int workers() {
        return workers;
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Task<T> task) {
        return enqueue(entryWhenThereIsRoom(task));
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return enqueue(entryWhenThereIsRoom(task));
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
        Entry entry =
                entryWhenThereIsRoom(new WithResult<@Nullable Object>(Objects.requireNonNull(task, "task"), null));
        entry.future.whenComplete((_, thrown) -> {
            if (thrown != null && !entry.future.isCancelled()) {
                fail(new ExecutionException(thrown));
            }
        });
        enqueue(entry);
    }

    /** Submits all the tasks, or none if one cannot be serialized. */
    private <T extends @Nullable Object> List<CompletableFuture<T>> submitAll(Collection<? extends Callable<T>> tasks) {
        List<Entry> entries = tasks.stream().map(task -> entryOf(task, 1)).toList();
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
        notifyAll();
        finished(0);
    }

    @Override
    public List<Runnable> shutdownNow() {
        List<Entry> dropped;
        synchronized (this) {
            shutDown = true;
            dropped = List.copyOf(waiting);
            waiting.clear();
            notifyAll();
        }
        List<Runnable> neverRun = new ArrayList<>();
        for (Entry entry : dropped) {
            if (!entry.future.isDone() && entry.future.cancel(false) && entry.worker == ANY_WORKER) {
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
