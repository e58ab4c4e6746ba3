package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the runtimes when the program ends well, and ends the job when it leaves early.
 *
 * <p>The JVM calls each hook's {@link #start} on the thread that began the shutdown, which to the operating system is
 * most often the one that opened the runtime. The standard wants the finalize on that thread, so it runs there. Hooks are
 * started one by one in no order, and the finalize may wait for hours. So there are many of these hooks, and the last
 * one does the work, by when the program's own are almost surely running.
 */
final class ShutdownHook extends Thread {
    private static final int COUNT = 64;
    private static final Semaphore VERDICT = new Semaphore(0);

    private static int started;
    /** Why the JVM is shutting down, if the runtimes are to be finished. */
    private static @Nullable Shutdown cause;

    private ShutdownHook() {
        super("panampi-shutdown");
    }

    static void register() {
        for (int i = 0; i < COUNT; i++) {
            Runtime.getRuntime().addShutdownHook(new ShutdownHook());
        }
    }

    /**
     * During a shutdown, waits until this rank is known to be failing, or has finished. One of the program's hooks could
     * otherwise enter finalize after a {@code System.exit}.
     */
    static void awaitVerdict() {
        if (Shutdown.begun()) {
            VERDICT.acquireUninterruptibly();
            VERDICT.release();
        }
    }

    @Override
    public void start() {
        started++;
        if (started == 1) {
            judge();
        } else if (started == COUNT && cause != null) {
            if (Finalization.openedOnThisThread()) {
                finish(cause);
            } else {
                super.start();
            }
        }
    }

    /** This thread's stack tells why the JVM is shutting down. */
    private static void judge() {
        try {
            if (Finalization.outstanding()) {
                JobEnd.dropBallast();
                switch (Shutdown.ofThisThread()) {
                    case Shutdown.Natural _ when JobEnd.failing() -> JobEnd.endedAfterFailure();
                    case Shutdown.Signal _ -> JobEnd.signalled();
                    case Shutdown.Exit exit when JobEnd.failing() || !Finalization.left() -> JobEnd.exited(exit);
                    case Shutdown orderly -> cause = orderly;
                }
            }
        } finally {
            if (cause == null) {
                VERDICT.release();
            }
        }
    }

    @Override
    public void run() {
        if (cause != null) {
            finish(cause);
        }
    }

    private static void finish(Shutdown cause) {
        try (TimeLimit _ = TimeLimit.ifFailing(cause)) {
            Finalization.atTheEnd();
        } catch (RuntimeException | Error e) {
            JobEnd.failedWhileEnding(e);
        } finally {
            VERDICT.release();
        }
    }
}
