package io.github.panampi.mpi.pool;

import io.github.panampi.mpi.Comm;
import java.io.Serializable;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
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
        Wire wire = new Wire(master.getClass().getNestHost(), allowed);
        if (comm.isInter()) {
            throw new IllegalArgumentException("A task pool needs an intracommunicator: merge this one first");
        }
        Submissions pool = new Submissions(wire, Math.max(1, comm.size() - 1));
        try (Comm own = comm.dup()) {
            if (own.rank() == 0) {
                pool.start(master);
                new Dispatcher(own, wire, pool).run();
            } else {
                Worker.serve(own, wire);
            }
        }
        pool.throwIfFailed();
    }

    /** Returns how many tasks can run at once. */
    int workers();

    /** Submits a task. This is the form that a lambda takes. */
    <T extends @Nullable Object> CompletableFuture<T> submit(Task<T> task);
}
