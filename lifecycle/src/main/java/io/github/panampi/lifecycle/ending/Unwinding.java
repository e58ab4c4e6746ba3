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
    /** Each new call site costs the reading of its class file. */
    private static final int MOST_CALLERS = 8;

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

    /** Looks at the callers of the nearest {@code close()}, which may be wrappers and helpers. */
    private static boolean closerIsUnwinding(Stream<StackFrame> stack) {
        boolean closing = false;
        int looked = 0;
        for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext() && looked < MOST_CALLERS; ) {
            StackFrame frame = frames.next();
            String owner = frame.getClassName();
            // The runtime's own orderly close is never an exception's, whatever called it.
            if (owner.startsWith(OWN_PACKAGE) && frame.getMethodName().equals("closeInOrder")) {
                return false;
            }
            boolean close = frame.getMethodName().equals("close");
            closing |= close;
            boolean passesOn = owner.startsWith(OWN_PACKAGE)
                    || owner.startsWith("java.")
                    || (close && owner.startsWith("io.github.panampi."));
            if (closing && !passesOn) {
                if (isExceptional(frame)) {
                    return true;
                }
                looked++;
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
