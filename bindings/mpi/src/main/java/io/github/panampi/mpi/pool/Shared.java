package io.github.panampi.mpi.pool;

import java.io.Serializable;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that every worker of a {@link TaskPool} already has. A task that captures this handle carries only a number.
 * It comes from {@link TaskPool#share} or {@link TaskPool#onEachWorker}, and lasts until it is closed or the pool ends.
 *
 * @param <T> the type of the value
 */
public final class Shared<T extends @Nullable Object> implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;
    private static final AtomicLong IDS = new AtomicLong();

    /** Names the value on every rank. */
    private final long id;

    /** Null in a copy that has travelled, which cannot close anything. */
    private final transient @Nullable Submissions pool;

    private transient volatile @Nullable Supplier<T> value;

    private Shared(long id, @Nullable Submissions pool, @Nullable Supplier<T> value) {
        this.id = id;
        this.pool = pool;
        this.value = value;
    }

    /** Makes a handle on rank 0, which has the value itself only if it is given one. */
    Shared(Submissions pool, @Nullable Supplier<T> value) {
        this(IDS.incrementAndGet(), pool, value);
    }

    /** A task that only carries a value. */
    record Constant<T extends @Nullable Object>(T value) implements TaskPool.Task<T> {
        @Override
        public T call() {
            return value;
        }
    }

    private record Keep(long id, Callable<?> maker) implements TaskPool.Task<Boolean> {
        @Override
        public Boolean call() throws Exception {
            Object made = maker.call();
            return Wire.performing().orElseThrow().shared.put(id, new Shared<@Nullable Object>(id, null, () -> made))
                    == null;
        }
    }

    private record Drop(long id) implements TaskPool.Task<Boolean> {
        @Override
        public Boolean call() {
            return Wire.performing().orElseThrow().shared.remove(id) != null;
        }
    }

    /** Has every worker make the value before it takes any later task. */
    CompletableFuture<?> distribute(Submissions workers, Callable<T> maker) {
        return workers.everywhere(new Keep(id, maker));
    }

    /** Returns this handle once a distribution has succeeded on all workers, and else leaves the value on none. */
    Shared<T> after(CompletableFuture<?> distribution) throws InterruptedException, ExecutionException {
        try {
            distribution.get();
            return this;
        } catch (InterruptedException | ExecutionException e) {
            close();
            throw e;
        }
    }

    /**
     * Returns the value. In a task it is the worker's own, which all tasks on that worker share. The master gets what it has
     * given to {@link TaskPool#share}.
     *
     * @throws IllegalStateException if it is closed or another pool's, or if the master asks for what only workers have
     */
    public T get() {
        Supplier<T> here = value;
        if (here == null) {
            throw new IllegalStateException("This shared value is not here: it is closed, or belongs to another pool,"
                    + " or comes from onEachWorker and is used outside a task");
        }
        return here.get();
    }

    /** Frees the workers' values once they are done with the tasks submitted so far. In a task it does nothing. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Dropping cannot fail.
    public void close() {
        if (pool != null) {
            value = null;
            try {
                pool.everywhere(new Drop(id));
            } catch (RejectedExecutionException ended) {
                // The values go with the pool.
            }
        }
    }

    /**
     * Finds the worker's value while a task is read, so that any thread of the task can use it.
     *
     * @return the worker's handle, or this empty one
     */
    private Object readResolve() {
        return Wire.performing().<Object>map(wire -> wire.shared.get(id)).orElse(this);
    }
}
