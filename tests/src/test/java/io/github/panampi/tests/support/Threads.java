package io.github.panampi.tests.support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;

/** Runs work on several platform threads at once. */
public final class Threads {
    private Threads() {}

    /** Gives each thread its number, lets all begin together, and returns their results in order. */
    public static <T> List<T> each(int threads, IntFunction<T> work) throws InterruptedException, ExecutionException {
        CyclicBarrier start = new CyclicBarrier(threads);
        List<FutureTask<T>> tasks = new ArrayList<>();
        for (int i = 0; i < threads; i++) {
            int number = i;
            tasks.add(new FutureTask<>(() -> {
                start.await();
                return work.apply(number);
            }));
            Thread.ofPlatform().start(tasks.getLast());
        }
        List<T> results = new ArrayList<>();
        for (FutureTask<T> task : tasks) {
            results.add(task.get());
        }
        return results;
    }
}
