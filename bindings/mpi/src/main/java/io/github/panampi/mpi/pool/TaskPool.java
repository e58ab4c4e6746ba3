package io.github.panampi.mpi.pool;

import io.github.panampi.mpi.Comm;
import java.io.Serializable;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An executor on rank 0 whose tasks run on the other ranks, or on rank 0 itself if there is no other.
 *
 * {@snippet :
 * Mpi.run(mpi -> TaskPool.run(mpi.world(), pool -> {
 *     Future<Double> root = pool.submit(() -> Math.sqrt(2));
 *     System.out.println(root.get());
 * }));
 * }
 *
 * <p>Tasks, results and exceptions travel by Java serialization. A task is copied when it is submitted, and refused with
 * a {@code RejectedExecutionException} if it cannot be. Whatever goes wrong later fails its future. A task that has
 * begun is never interrupted. Any thread may use the pool, at any thread level.
 */
public sealed interface TaskPool extends ExecutorService permits Submissions {
    /**
     * A callable that can travel. A lambda becomes one, if what it captures is serializable.
     *
     * @param <T> the type of its result
     */
    @FunctionalInterface
    interface Task<T extends @Nullable Object> extends Callable<T>, Serializable {}

    /**
     * A function that can travel, for {@link #map}.
     *
     * @param <T> the type of the items
     * @param <R> the type of the results
     */
    @FunctionalInterface
    interface Mapper<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
        /**
         * Returns the result for one item.
         *
         * @throws Exception to end the stream of results at this item
         */
        R apply(T item) throws Exception;
    }

    /** What rank 0 does with the pool. It runs on a thread of its own, while the caller's thread passes the messages. */
    @FunctionalInterface
    interface Master {
        /**
         * Submits tasks and uses their results.
         *
         * @throws Exception to drop the tasks that have not begun, and have {@link TaskPool#run} throw it
         */
        void run(TaskPool pool) throws Exception;
    }

    /**
     * Runs a pool, which all ranks of a communicator must do. It returns once the master has, and all tasks are done.
     *
     * <p>Besides what any {@code SerialCodec} allows, the classes of the package in which the master is written may
     * travel, those of the packages under it, and the types that their fields declare.
     *
     * @throws Exception on rank 0: what the master threw, or the first failure of a task given to {@link #execute}
     */
    static void run(Comm comm, Master master) throws Exception {
        run(comm, _ -> false, master);
    }

    /**
     * Runs a pool as {@link #run(Comm, Master)} does, in which more classes may travel.
     *
     * @throws Exception on rank 0: what the master threw, or the first failure of a task given to {@link #execute}
     */
    static void run(Comm comm, Predicate<Class<?>> allowed, Master master) throws Exception {
        Wire wire = new Wire(master.getClass().getNestHost(), allowed, comm.rank());
        if (comm.isInter()) {
            throw new IllegalArgumentException("A task pool needs an intracommunicator: merge this one first");
        }
        Submissions pool = new Submissions(wire, Math.max(1, comm.size() - 1));
        try (Comm own = comm.dup();
                ProgressLine _ = pool.progress) {
            if (own.rank() == 0) {
                pool.start(master);
                new Dispatcher(own, pool).run();
            } else {
                Worker.serve(own, wire);
            }
        }
        pool.throwIfFailed();
    }

    /** Returns how many tasks can run at once. */
    int workers();

    /**
     * Submits a task. This is the form that a lambda takes. It first waits while the tasks that have not begun fill a quarter
     * of the heap.
     */
    <T extends @Nullable Object> CompletableFuture<T> submit(Task<T> task);

    /**
     * Sends a value to every worker once, and returns a handle for tasks to capture in its place. It waits until all have it,
     * and each takes it after the tasks that were submitted before.
     *
     * @throws ExecutionException if the value is not allowed to travel, or a worker cannot read it
     * @throws InterruptedException if the wait is interrupted
     */
    <T extends @Nullable Object> Shared<T> share(T value) throws InterruptedException, ExecutionException;

    /**
     * Runs a task once on every worker, after the tasks that were submitted before, and waits for that. Use it to load or
     * open what the later tasks need. Its result stays on each worker, so it need not be serializable, and those tasks get
     * it from the handle.
     *
     * @throws ExecutionException if the task fails on any worker
     * @throws InterruptedException if the wait is interrupted
     */
    <T extends @Nullable Object> Shared<T> onEachWorker(Task<T> task) throws InterruptedException, ExecutionException;

    /**
     * Applies a function to a stream's items on the workers, and returns the results in the items' order. The function is
     * copied at once, and sent to each worker once.
     *
     * <p>Items are read only while the results are consumed, and at most 16 chunks for each worker ahead of them, so the
     * stream may be of any length. A chunk has as many items as take about 50 ms, up to 2,048. If the function throws, the
     * results before that item are delivered, and then the stream throws a {@code CompletionException} with that cause.
     * Closing the stream closes the source, and drops the chunks that have not begun. Consume it within the master.
     */
    <T extends @Nullable Object, R extends @Nullable Object> Stream<R> map(
            Stream<? extends T> items, Mapper<? super T, ? extends R> function);

    /** Does what {@link #map(Stream, Mapper)} does, with so many items in each chunk. */
    <T extends @Nullable Object, R extends @Nullable Object> Stream<R> map(
            Stream<? extends T> items, int chunk, Mapper<? super T, ? extends R> function);

    /**
     * Shows on standard error, until the pool ends, how many tasks and mapped items are done and how long the rest may take.
     * A terminal gets one line that changes, and anything else a new line every ten seconds.
     */
    void showProgress();
}
