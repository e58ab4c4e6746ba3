package io.github.panampi.lifecycle.ending;

import java.io.IOException;
import java.io.InputStream;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Tells a {@code close()} whether an exception is passing, which Java does not.
 *
 * <p>A compiler copies the closing code of try-with-resources and of {@code finally} into the exceptional path, so that
 * path has a call site of its own, which the caller's bytecode reveals.
 */
public final class Unwinding {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final String OWN_PACKAGE = "io.github.panampi.lifecycle.";

    private static final ClassValue<Map<String, Boolean>> KNOWN_SITES = new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private Unwinding() {}

    /** Tells whether the {@code close()} that is running was called on the way of an exception. */
    public static boolean exceptionIsPassing() {
        try {
            return STACK.walk(Unwinding::closerIsUnwinding);
        } catch (OutOfMemoryError | StackOverflowError exhausted) {
            return true;
        }
    }

    /** Looks at the callers of {@code close()}, through any wrappers whose own {@code close()} passes it on. */
    private static boolean closerIsUnwinding(Stream<StackFrame> stack) {
        for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
            StackFrame frame = frames.next();
            if (frame.getClassName().startsWith(OWN_PACKAGE)) {
                // The runtime's own orderly close is never an exception's, whatever called it.
                if (frame.getMethodName().equals("closeInOrder")) {
                    return false;
                }
                continue;
            }
            boolean wrapper = frame.getMethodName().equals("close");
            if (wrapper && frame.getClassName().startsWith("io.github.panampi.")) {
                continue;
            }
            if (isExceptional(frame)) {
                return true;
            }
            if (!wrapper) {
                break;
            }
        }
        return false;
    }

    private static boolean isExceptional(StackFrame frame) {
        String site =
                frame.getMethodName().concat(frame.getDescriptor()).concat(Integer.toString(frame.getByteCodeIndex()));
        Map<String, Boolean> known = KNOWN_SITES.get(frame.getDeclaringClass());
        Boolean exceptional = known.get(site);
        if (exceptional == null) {
            exceptional = inspect(frame);
            known.put(site, exceptional);
        }
        return exceptional;
    }

    private static boolean inspect(StackFrame frame) {
        String file = "/".concat(frame.getClassName().replace('.', '/')).concat(".class");
        try (InputStream bytes = frame.getDeclaringClass().getResourceAsStream(file)) {
            return bytes != null
                    && ControlFlow.of(bytes.readAllBytes(), frame.getMethodName(), frame.getDescriptor())
                            .onlyPassesExceptionOn(frame.getByteCodeIndex());
        } catch (IOException | IllegalArgumentException unreadable) {
            return false;
        }
    }
}
