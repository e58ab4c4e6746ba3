package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.ExitStatus;
import io.github.panampi.lifecycle.ending.Shutdown;
import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.os.OperatingSystem;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.Thread.UncaughtExceptionHandler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Ends the whole job when this rank leaves without its peers: one message, the program's own handlers and hooks, then
 * the library's abort with a status that is not zero.
 *
 * <p>From the first sign of failure no call reaches the library, since a collective one would wait for ever.
 */
public final class JobEnd {
    /** How long a failing rank's handlers and hooks may take. */
    private static final Duration GRACE = Duration.ofSeconds(Long.getLong("panampi.grace", 5));
    /** How long the library's abort may take before SIGALRM ends the process. */
    private static final int ABORT_SECONDS = 10;
    /** Time for the launcher to read this rank's output, since an abort makes it discard what it has not read. */
    private static final int LAST_WORDS_MICROS = 100_000;

    private static final int STDERR = 2;

    private static final AtomicBoolean FAILING = new AtomicBoolean();
    private static final AtomicBoolean REPORTED = new AtomicBoolean();

    /** Given up on failure, so that a rank that ran out of memory can still say so. */
    @SuppressWarnings("UnusedVariable")
    private static volatile byte @Nullable [] ballast;

    private static @Nullable Thread statusListener;
    private static @Nullable Protocol job;
    private static volatile @Nullable Thread reporter;
    private static volatile String unreported = "failed";
    private static volatile int status = 1;

    private JobEnd() {}

    /** Does, beside the library's slow start, what takes time. */
    static synchronized void prepare() {
        if (statusListener == null) {
            statusListener = new Thread(ExitStatus::listen, "panampi-setup");
            statusListener.setDaemon(true);
            statusListener.start();
        }
    }

    /** Starts watching how the program ends. */
    static synchronized void watch(Protocol protocol) {
        if (job == null) {
            job = protocol;
            // G1 and ZGC hand memory out by the region, and only an array of half a region or more frees a whole one.
            long heap = Runtime.getRuntime().maxMemory();
            ballast = new byte[Math.clamp(heap / 2048, (int) Math.min(heap / 8, 4 << 20), 16 << 20)];
            ShutdownHook.register();
            StallWatch.begin(protocol);
            UncaughtExceptions.watchAllThreads();
            try {
                if (statusListener != null) {
                    statusListener.join();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Makes room on a full heap. It comes before anything that allocates or loads a class. */
    static void dropBallast() {
        ballast = null;
    }

    static boolean failing() {
        return FAILING.get();
    }

    static boolean isReporting(Thread thread) {
        return thread.equals(reporter);
    }

    /** Ends the job as an uncaught exception on this thread does. Never returns. */
    public static void fail(Throwable exception) {
        dropBallast();
        fail(exception, UncaughtExceptions.programsHandler(Thread.currentThread()));
    }

    static void fail(Throwable exception, @Nullable UncaughtExceptionHandler handler) {
        try {
            begin();
            Thread thread = Thread.currentThread();
            reporter = thread;
            report("failed in thread \"" + thread.getName() + "\": "
                    + (handler == null ? trace(exception) : exception));
            if (handler != null) {
                handler.uncaughtException(thread, exception);
            }
        } finally {
            System.exit(1);
        }
    }

    /** Ends the job at the program's request. Never returns. */
    public static void abort(int requested) {
        if (requested < 1 || requested > 255) {
            throw new IllegalArgumentException("An abort needs an exit status from 1 to 255, not " + requested);
        }
        status = requested;
        giveUp("aborted the job with status " + requested);
    }

    /** Ends the job at a tool's request, with a message about more than this rank. Never returns. */
    public static void abort(String message) {
        if (!REPORTED.getAndSet(true)) {
            print(message);
        }
        giveUp(message);
    }

    /** Gives up a runtime whose {@code close()} an exception passes. The exception goes on, and may tell the cause. */
    static void abandon(String family) {
        dropBallast();
        unreported = "left the block that opened " + family + " by an exception, which the program then caught";
        begin();
    }

    static void exited(Shutdown.Exit exit) {
        keepStatus(exit);
        if (!failing()) {
            List<NativeRuntime> open = Finalization.open();
            unreported = describe(
                    exit,
                    "before closing "
                            + (open.isEmpty() ? "had finished" : open.getFirst().family()));
        }
        begin();
        report(unreported);
        if (exit.keptStatus() == 0) {
            forceStatus();
        }
    }

    /** Ends the job because the other ranks have not come to close, after this one has exited with an error. */
    static void exitedAlone(Shutdown.Exit exit, String waited) {
        keepStatus(exit);
        giveUp(describe(exit, "after closing, and " + waited));
    }

    private static void keepStatus(Shutdown.Exit exit) {
        // Zero would look like success.
        if (exit.keptStatus() != 0) {
            status = exit.keptStatus();
        }
    }

    private static String describe(Shutdown.Exit exit, String when) {
        String given =
                exit.status().isPresent() ? Integer.toString(exit.status().getAsInt()) : "...";
        StringBuilder text = new StringBuilder("called System.exit(" + given + ") " + when);
        for (StackTraceElement frame : exit.stack()) {
            text.append("\n\tat ").append(frame);
        }
        return text.toString();
    }

    /** Ends the job with a message, from any thread. Never returns. */
    static void giveUp(String reason) {
        begin();
        report(reason);
        if (Shutdown.begun()) {
            Runtime.getRuntime().halt(status);
        }
        System.exit(status);
    }

    static void endedAfterFailure() {
        report(unreported);
        forceStatus();
    }

    static void failedWhileEnding(Throwable exception) {
        begin();
        report("could not close at the end of the program: " + trace(exception));
        forceStatus();
    }

    /** The launcher sent the signal or will see the status, so there is nothing to say and nobody to abort. */
    static void signalled() {
        if (!failing()) {
            REPORTED.set(true);
            status = 128 + 15;
            begin(false);
        }
    }

    private static void begin() {
        dropBallast();
        // Without a launcher there are no peers, and the library's abort would only add noise.
        begin(job != null && (job.size() > 1 || Launcher.current().isPresent()));
    }

    /** Synchronized, since exit handlers run in the reverse of the order in which threads get past here. */
    private static synchronized void begin(boolean abort) {
        if (FAILING.getAndSet(true)) {
            return;
        }
        // Exit handlers that came earlier, such as a native tool's, may be collective.
        OperatingSystem.current().atExit(Libc.function("_exit").address());
        if (abort && job != null && Finalization.outstanding()) {
            job.abortAtExit();
            // The abort would announce itself, and name neither the cause nor the Java line.
            atExit("close", STDERR);
            atExit("usleep", LAST_WORDS_MICROS);
            atExit("alarm", ABORT_SECONDS);
        }
        Thread deadline = new Thread(new Deadline(), "panampi-deadline");
        deadline.setDaemon(true);
        deadline.start();
        for (NativeRuntime runtime : Finalization.started()) {
            runtime.fail();
        }
    }

    private static void atExit(String function, long argument) {
        OperatingSystem.current().atExit(Libc.function(function).address(), argument);
    }

    /** Starts the exit again with our status. glibc then goes on with the handlers that have not run. */
    private static void forceStatus() {
        atExit("exit", status);
    }

    private static void report(String what) {
        if (!REPORTED.getAndSet(true)) {
            print((job == null ? "this rank" : "rank " + job.rank() + " of " + job.size()) + " " + what);
        }
    }

    private static void print(String message) {
        System.out.flush();
        System.err.print("panampi: " + message.stripTrailing() + "\n");
        System.err.flush();
    }

    static String trace(Throwable exception) {
        StringWriter text = new StringWriter();
        exception.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    /** Ends a failing rank whose program, handlers or hooks do not. */
    private static final class Deadline implements Runnable {
        @Override
        public void run() {
            try {
                Thread.sleep(GRACE);
                report(unreported);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                Runtime.getRuntime().halt(status);
            }
        }
    }
}
