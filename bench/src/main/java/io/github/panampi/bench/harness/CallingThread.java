package io.github.panampi.bench.harness;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;

/** Has JMH run benchmarks on the thread that opened MPI, so that they are measured at the default thread level. */
public final class CallingThread extends AbstractExecutorService {
    private boolean shutDown;

    /** The constructor that JMH looks for. */
    public CallingThread(int threads, String namePrefix) {
        if (threads != 1) {
            throw new IllegalArgumentException(namePrefix + " asks for " + threads + " threads, but a rank runs one");
        }
    }

    @Override
    public void execute(Runnable task) {
        task.run();
    }

    @Override
    public void shutdown() {
        shutDown = true;
    }

    @Override
    public List<Runnable> shutdownNow() {
        shutdown();
        return List.of();
    }

    @Override
    public boolean isShutdown() {
        return shutDown;
    }

    @Override
    public boolean isTerminated() {
        return shutDown;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        return shutDown;
    }
}
