package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;
import java.lang.Thread.UncaughtExceptionHandler;
import org.jspecify.annotations.Nullable;

/**
 * Ends the job when a thread dies of an exception, after the handler that the JVM would have run. A thread that has no
 * part in the job does not end it if the program has a handler for it, or has closed.
 */
final class UncaughtExceptions implements UncaughtExceptionHandler {
    private final @Nullable UncaughtExceptionHandler replaced;
    /** Whether this is the handler of one thread that has called a runtime. */
    private final boolean ofCaller;

    private UncaughtExceptions(@Nullable UncaughtExceptionHandler replaced, boolean ofCaller) {
        this.replaced = replaced;
        this.ofCaller = ofCaller;
    }

    /** Covers every thread that has no handler of its own, until the program sets another default. */
    static void watchAllThreads() {
        Thread.setDefaultUncaughtExceptionHandler(
                new UncaughtExceptions(Thread.getDefaultUncaughtExceptionHandler(), false));
    }

    /** Covers a thread that calls a runtime, whatever default the program sets later. */
    static void watchThisThread() {
        Thread thread = Thread.currentThread();
        UncaughtExceptionHandler present = thread.getUncaughtExceptionHandler();
        if (!(present instanceof UncaughtExceptions ours && ours.ofCaller)) {
            thread.setUncaughtExceptionHandler(new UncaughtExceptions(present, true));
        }
    }

    /** Returns the program's own handler for a thread, or null if the JVM would only print the stack trace. */
    static @Nullable UncaughtExceptionHandler programsHandler(Thread thread) {
        return programsHandler(thread.getUncaughtExceptionHandler());
    }

    private static @Nullable UncaughtExceptionHandler programsHandler(@Nullable UncaughtExceptionHandler handler) {
        if (handler instanceof UncaughtExceptions ours) {
            return programsHandler(ours.replaced);
        }
        if (handler != null && handler.getClass() == ThreadGroup.class) {
            return programsHandler(Thread.getDefaultUncaughtExceptionHandler());
        }
        return handler;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable exception) {
        JobEnd.dropBallast();
        UncaughtExceptionHandler handler = programsHandler(this);
        // The main thread may leave the calls to a worker, but it is the program.
        boolean bystander = !ofCaller && !thread.getName().equals("main") && (handler != null || Finalization.left());
        // A shutdown hook that throws is no reason to fail a job, and must not wait for its own end.
        if (!bystander && Finalization.outstanding() && !Shutdown.begun() && !JobEnd.isReporting(thread)) {
            JobEnd.fail(exception, handler);
        } else if (handler != null && !JobEnd.isReporting(thread)) {
            handler.uncaughtException(thread, exception);
        } else if (!JobEnd.failing()) {
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            exception.printStackTrace();
        }
    }
}
