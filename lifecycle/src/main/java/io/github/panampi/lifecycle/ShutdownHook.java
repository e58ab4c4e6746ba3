package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;

/** Closes the runtimes when the program ends without having done so, and ends the job when it leaves early. */
final class ShutdownHook extends Thread {
    ShutdownHook() {
        super("panampi-shutdown");
    }

    /** The JVM calls this on the thread that began the shutdown, whose stack tells why. */
    @Override
    public void start() {
        if (Finalization.outstanding()) {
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
