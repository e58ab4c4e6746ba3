package io.github.panampi.lifecycle.tools;

import static io.github.panampi.lifecycle.ProgramFrames.isProgram;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the line of the program from which a thread has called the library. */
final class CallingLine {
    private CallingLine() {}

    static Optional<StackTraceElement> of(Thread thread) {
        if (!thread.equals(Thread.currentThread())) {
            return of(thread.getStackTrace());
        }
        return StackWalker.getInstance()
                .walk(frames ->
                        first(frames, StackWalker.StackFrame::getClassName, StackWalker.StackFrame::getMethodName))
                .map(StackWalker.StackFrame::toStackTraceElement);
    }

    /** Returns the program's line in the stack of a thread that is in a call or a span. */
    static Optional<StackTraceElement> of(StackTraceElement[] stack) {
        Optional<StackTraceElement> belowTools =
                first(Arrays.stream(stack), StackTraceElement::getClassName, StackTraceElement::getMethodName);
        return belowTools.or(() -> Arrays.stream(stack)
                .filter(frame -> isProgram(frame.getClassName()))
                .findFirst());
    }

    /** The frames above the one that entered the tools are theirs. */
    private static <F> Optional<F> first(Stream<F> frames, Function<F, String> type, Function<F, String> method) {
        return frames.dropWhile(frame -> !entersTools(type.apply(frame), method.apply(frame)))
                .filter(frame -> isProgram(type.apply(frame)))
                .findFirst();
    }

    private static boolean entersTools(String type, String method) {
        return type.equals(CallFrame.class.getName())
                ? method.equals("run") || method.equals("observed")
                : type.equals(OwnWork.class.getName()) && method.equals("tell");
    }
}
