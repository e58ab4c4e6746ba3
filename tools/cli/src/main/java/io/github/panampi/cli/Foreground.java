package io.github.panampi.cli;

import io.github.panampi.launch.RunningJob;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a job on this command's own streams, and sees to it that the job does not outlive the command. */
final class Foreground {
    private static final Duration GRACE = Duration.ofSeconds(4);
    private static final Duration HOOKS_GRACE = Duration.ofSeconds(3);
    private static final long OWN_END_MILLIS = 1500;

    private @Nullable RunningJob job;
    private boolean signalled;

    private Foreground() {}

    /** Returns the job's status. After a signal the JVM sets the status itself, to 128 plus the signal's number. */
    static int run(ProcessBuilder launcher) throws InterruptedException {
        Foreground foreground = new Foreground();
        Runtime.getRuntime().addShutdownHook(new Thread(foreground::endOnSignal));
        RunningJob job = foreground.start(launcher.inheritIO());
        int status = job.launcher().waitFor();
        if (status != 0) {
            // Hydra returns as soon as a rank aborts, before the others are gone.
            job.reap(GRACE);
        }
        return status;
    }

    private synchronized RunningJob start(ProcessBuilder launcher) throws InterruptedException {
        // The JVM is about to halt, and would leave a new job behind.
        while (signalled) {
            wait();
        }
        job = RunningJob.start(launcher);
        return job;
    }

    /** A hook is not told why it runs, but the JVM shuts down on a thread that is named after the signal. */
    private synchronized void endOnSignal() {
        Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.matches("SIG\\w+ handler"))
                .findFirst()
                .ifPresent(name -> {
                    signalled = true;
                    System.err.println("panampi: " + name.replace(" handler", "") + " received; ending the job");
                    if (job != null) {
                        if (name.startsWith("SIGINT")) {
                            awaitOwnEnd(job.launcher());
                        }
                        job.stopRanks(HOOKS_GRACE);
                        job.stop(GRACE);
                    }
                });
    }

    /** Ctrl-C reaches the launcher too, and it would take a second signal as an order to skip its clean-up. */
    private static void awaitOwnEnd(Process launcher) {
        launcher.onExit()
                .completeOnTimeout(launcher, OWN_END_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }
}
