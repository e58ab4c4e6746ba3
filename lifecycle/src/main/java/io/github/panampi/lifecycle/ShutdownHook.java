package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;
import java.util.concurrent.Semaphore;

/** Closes the runtimes when the program ends without having done so, and ends the job when it leaves early. */
final class ShutdownHook extends Thread {
    private static final Semaphore VERDICT = new Semaphore(0);

    ShutdownHook() {
        super("panampi-shutdown");
    }

    /**
     * During a shutdown, waits until it is known whether this rank is failing. The JVM starts hooks in no order, so one
     * of the program's could otherwise enter finalize after a {@code System.exit}.
     */
    static void awaitVerdict() {
        if (Shutdown.begun()) {
            VERDICT.acquireUninterruptibly();
            VERDICT.release();
        }
    }

    /** The JVM calls this on the thread that began the shutdown, whose stack tells why. */
    @Override
    public void start() {
        try {
            if (Finalization.outstanding()) {
                judge();
            }
        } finally {
            VERDICT.release();
        }
    }

    private void judge() {
        JobEnd.dropBallast();
        switch (Shutdown.ofThisThread()) {
            case Shutdown.Natural _ -> {
                if (JobEnd.failing()) {
                    JobEnd.endedAfterFailure();
                } else {
                    super.start();
                }
            }
            case Shutdown.Signal _ -> JobEnd.signalled();
            case Shutdown.Exit exit -> JobEnd.exited(exit);
        }
    }

    @Override
    public void run() {
        try {
            for (NativeRuntime runtime : Finalization.open()) {
                runtime.closeInOrder();
            }
        } catch (RuntimeException | Error e) {
            JobEnd.failedWhileEnding(e);
        }
    }
}
