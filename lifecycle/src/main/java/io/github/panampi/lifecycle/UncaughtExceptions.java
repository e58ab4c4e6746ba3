package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;
import java.lang.Thread.UncaughtExceptionHandler;
import org.jspecify.annotations.Nullable;

/** Ends the job when a thread dies of an exception, after the handler that the JVM would have run. */
final class UncaughtExceptions implements UncaughtExceptionHandler {
    private final @Nullable UncaughtExceptionHandler replaced;

    private UncaughtExceptions(@Nullable UncaughtExceptionHandler replaced) {
        this.replaced = replaced;
    }

    /** Covers every thread that has no handler of its own, until the program sets another default. */
    static void watchAllThreads() {
        Thread.setDefaultUncaughtExceptionHandler(new UncaughtExceptions(Thread.getDefaultUncaughtExceptionHandler()));
    }

    /** Covers a thread that calls a runtime, whatever default the program sets later. */
    static void watchThisThread() {
        Thread thread = Thread.currentThread();
        UncaughtExceptionHandler present = thread.getUncaughtExceptionHandler();
        if (!(present instanceof UncaughtExceptions)) {
            thread.setUncaughtExceptionHandler(new UncaughtExceptions(present));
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
        // A shutdown hook that throws is no reason to fail a job, and must not wait for its own end.
        if (Finalization.outstanding() && !Shutdown.begun() && !JobEnd.isReporting(thread)) {
            JobEnd.fail(exception, handler);
        } else if (handler != null && !JobEnd.isReporting(thread)) {
            handler.uncaughtException(thread, exception);
        } else if (!JobEnd.failing()) {
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            exception.printStackTrace();
        }
    }
}
