package io.github.panampi.lifecycle.tools;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the line of the program from which a thread has called the library. */
final class CallingLine {
    private static final String[] NOT_THE_PROGRAM = {
        "java.",
        "jdk.",
        "mpi.",
        "io.github.panampi.compat.",
        "io.github.panampi.lifecycle.",
        "io.github.panampi.memory.",
        "io.github.panampi.mpi.",
        "io.github.panampi.raw.",
        "io.github.panampi.shmem."
    };

    private CallingLine() {}

    static Optional<StackTraceElement> of(Thread thread) {
        if (!thread.equals(Thread.currentThread())) {
            return first(
                    Arrays.stream(thread.getStackTrace()),
                    StackTraceElement::getClassName,
                    StackTraceElement::getMethodName);
        }
        return StackWalker.getInstance()
                .walk(frames ->
                        first(frames, StackWalker.StackFrame::getClassName, StackWalker.StackFrame::getMethodName))
                .map(StackWalker.StackFrame::toStackTraceElement);
    }

    /** The frames above {@link CallFrame#run} are those of tools. */
    private static <F> Optional<F> first(Stream<F> frames, Function<F, String> type, Function<F, String> method) {
        return frames.dropWhile(frame -> !type.apply(frame).equals(CallFrame.class.getName())
                        || !method.apply(frame).equals("run"))
                .filter(frame -> isProgram(type.apply(frame)))
                .findFirst();
    }

    private static boolean isProgram(String className) {
        for (String prefix : NOT_THE_PROGRAM) {
            if (className.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }
}
