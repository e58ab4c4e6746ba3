package io.github.panampi.lifecycle.loader;

import io.github.panampi.lifecycle.os.Libc;
import java.io.File;
import java.util.concurrent.locks.LockSupport;

/** Ends a rank of {@code panampi run} whose launcher was killed. Open MPI 5 would let it run, and keep its memory. */
final class LauncherWatch implements Runnable {
    private static final long PERIOD_NANOS = 1_000_000_000;
    private static final int SIGTERM = 15;

    /** The launcher's executable under {@code /proc}, which vanishes even if nobody collects the process's status. */
    private final File launcher;

    private LauncherWatch(File launcher) {
        this.launcher = launcher;
    }

    static void begin() {
        String link = System.getProperty("panampi.script.launcher");
        // The link of another user's process cannot be followed.
        if (link != null && new File(link).exists()) {
            Thread thread = new Thread(new LauncherWatch(new File(link)), "panampi-launcher-watch");
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Override
    public void run() {
        while (launcher.exists()) {
            // A program may interrupt every thread that it finds.
            Thread.interrupted();
            LockSupport.parkNanos(PERIOD_NANOS);
        }
        Libc.call(Libc.function("kill"), ProcessHandle.current().pid(), SIGTERM, 0);
    }
}
