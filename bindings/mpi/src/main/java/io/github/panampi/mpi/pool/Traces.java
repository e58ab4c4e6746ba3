package io.github.panampi.mpi.pool;

import io.github.panampi.mpi.CodecException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/**
 * Describes a task's exceptions. Their methods are the program's own code, and may throw in turn, also inside
 * {@code Future.get}, which asks an exception for its text.
 */
final class Traces {
    private Traces() {}

    /** Returns an exception's stack trace, or as much as can be had of it. */
    static String of(Throwable thrown) {
        try {
            return print(thrown);
        } catch (Throwable failure) {
            return outline(thrown, failure);
        }
    }

    /** Returns the exception if it can be printed, and otherwise one that tells of it. */
    static Throwable printable(Throwable thrown) {
        try {
            return requirePrintable(thrown);
        } catch (Throwable failure) {
            return new CodecException(outline(thrown, failure), null);
        }
    }

    /** Returns the exception, or throws whatever it does when it is printed. */
    static Throwable requirePrintable(Throwable thrown) {
        // It may print itself without its text.
        var _ = thrown.toString();
        print(thrown);
        return thrown;
    }

    private static String print(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    private static String outline(Throwable thrown, Throwable failure) {
        StringBuilder text = new StringBuilder("A " + thrown.getClass().getName()
                + " was thrown, and printing it throws a " + failure.getClass().getName());
        try {
            Arrays.stream(thrown.getStackTrace())
                    .forEach(frame -> text.append("\n\tat ").append(frame));
        } catch (Throwable overridden) {
            text.append("\n\tat an unknown place");
        }
        return text.append('\n').toString();
    }
}
