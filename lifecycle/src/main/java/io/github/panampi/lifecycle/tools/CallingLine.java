package io.github.panampi.lifecycle.tools;

import static io.github.panampi.lifecycle.ProgramFrames.isProgram;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Finds the line of the program from which a thread has called the library. */
final class CallingLine {
    /**
     * The JVM copies a whole stack in native code, which is quickest for a few calls. A walk stops at the program's line, but
     * it is Java code, and wins only once that is compiled.
     */
    private static final int COPIES = 2000;

    private static final AtomicInteger COPIED = new AtomicInteger();

    private static final String FRAME = CallFrame.class.getName();
    private static final String REPEATS = Repeats.class.getName();
    private static final String KNOWN = Repeats.Known.class.getName();
    private static final String SPAN = OwnWork.class.getName();

    private CallingLine() {}

    static Optional<StackTraceElement> of(Thread thread) {
        if (!thread.equals(Thread.currentThread())) {
            return of(thread.getStackTrace());
        }
        if (COPIED.get() < COPIES) {
            COPIED.incrementAndGet();
            StackTraceElement[] stack = new Throwable().getStackTrace();
            // A JVM option may leave exceptions without a stack.
            if (stack.length > 0) {
                return of(stack);
            }
        }
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> !entersTools(frame.getClassName(), frame.getMethodName()))
                        .filter(frame -> isProgram(frame.getClassName()))
                        .findFirst())
                .map(StackWalker.StackFrame::toStackTraceElement);
    }

    /** Returns the program's line in a thread's stack. The frames above one that has entered the tools are theirs. */
    static Optional<StackTraceElement> of(StackTraceElement[] stack) {
        int entry = 0;
        while (entry < stack.length && !entersTools(stack[entry].getClassName(), stack[entry].getMethodName())) {
            entry++;
        }
        for (int i = entry < stack.length ? entry : 0; i < stack.length; i++) {
            if (isProgram(stack[i].getClassName())) {
                return Optional.of(stack[i]);
            }
        }
        return Optional.empty();
    }

    private static boolean entersTools(String type, String method) {
        return switch (method) {
            case "run", "observed", "endedOtherwise" -> type.equals(FRAME);
            case "begin" -> type.equals(REPEATS);
            case "end", "refused" -> type.equals(KNOWN);
            case "tell" -> type.equals(SPAN);
            default -> false;
        };
    }
}
