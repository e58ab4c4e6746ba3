package io.github.panampi.junit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A throwable as plain data. The throwable itself may hold things that cannot leave the rank. */
record Trace(String headline, List<StackTraceElement> frames, List<Trace> cause, List<Trace> suppressed)
        implements Serializable {
    /** Causes can form a cycle. */
    private static final int MAX_DEPTH = 10;

    static Trace of(Throwable thrown) {
        return of(thrown, MAX_DEPTH);
    }

    static Trace of(String headline, Thread thread) {
        return new Trace(headline, List.of(thread.getStackTrace()), List.of(), List.of());
    }

    private static Trace of(Throwable thrown, int depth) {
        return new Trace(
                thrown.toString(),
                List.of(thrown.getStackTrace()),
                Optional.ofNullable(thrown.getCause())
                        .filter(_ -> depth > 0)
                        .map(cause -> of(cause, depth - 1))
                        .stream()
                        .toList(),
                Arrays.stream(thrown.getSuppressed())
                        .filter(_ -> depth > 0)
                        .map(other -> of(other, depth - 1))
                        .toList());
    }

    /** Returns an error with this trace's frames, cause and suppressed errors. */
    AssertionError toError(String message) {
        AssertionError error = new AssertionError(message);
        error.setStackTrace(frames.toArray(StackTraceElement[]::new));
        cause.forEach(trace -> error.initCause(trace.toError(trace.headline)));
        suppressed.forEach(trace -> error.addSuppressed(trace.toError(trace.headline)));
        return error;
    }
}
