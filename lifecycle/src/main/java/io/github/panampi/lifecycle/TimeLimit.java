package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.ending.Shutdown;
import io.github.panampi.lifecycle.ending.Unwinding;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Ends the job if a rank that seems to be failing waits too long for the others, who may be waiting for it. */
final class TimeLimit implements AutoCloseable {
    private static final String PROPERTY = "panampi.patience";
    static final Duration PATIENCE = Duration.ofSeconds(Long.getLong(PROPERTY, 10));

    private static final TimeLimit NONE = new TimeLimit(null);

    private final @Nullable Thread timer;

    private TimeLimit(@Nullable Thread timer) {
        this.timer = timer;
    }

    /** Limits a close that must wait for the other ranks, if there is any sign that an exception is passing through it. */
    static TimeLimit ifFailing(Unwinding unwinding) {
        if (!unwinding.possible()) {
            return NONE;
        }
        // Compiled code drops an exception that it will not use again.
        Throwable exception = unwinding.exception();
        Throwable shown = exception == null ? new Throwable("the close is here") : exception;
        String thread = Thread.currentThread().getName();
        return start(waited -> JobEnd.giveUp("is closing a handle with an exception in thread \"" + thread + "\", and "
                + waited + ": " + JobEnd.trace(shown)));
    }

    /** Limits the finalize of a program that has closed and then exited, unless it has exited with success. */
    static TimeLimit ifFailing(Shutdown cause) {
        return cause instanceof Shutdown.Exit exit && (exit.status().isEmpty() || exit.keptStatus() != 0)
                ? start(waited -> JobEnd.exitedAlone(exit, waited))
                : NONE;
    }

    private static TimeLimit start(Consumer<String> expiry) {
        return new TimeLimit(Thread.ofPlatform()
                .name("panampi-time-limit")
                .daemon()
                .start(() -> {
                    try {
                        Thread.sleep(PATIENCE);
                        expiry.accept(
                                "the other ranks have not come in " + PATIENCE.toSeconds() + " s (-D" + PROPERTY + ")");
                    } catch (InterruptedException inTime) {
                        // The wait is over.
                    }
                }));
    }

    @Override
    public void close() {
        if (timer != null) {
            timer.interrupt();
        }
    }
}
