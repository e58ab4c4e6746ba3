package io.github.panampi.lifecycle.ending;

import java.io.IOException;
import java.io.InputStream;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The signs that an exception is passing through a {@code close()}, which Java does not tell it.
 *
 * <p>Whatever the language, and whatever an agent has made of the code, a caller must keep the exception in order to
 * throw it on. So one sign is an exception in a caller's variable. The other is in the bytecode: javac gives the
 * exceptional path of try-with-resources and of {@code finally} a call site of its own.
 *
 * @param exception the nearest exception that a caller holds
 * @param onExceptionalPath whether a caller can, by its class file, only go on to throw
 */
public record Unwinding(@Nullable Throwable exception, boolean onExceptionalPath) {
    /** No sign at all. */
    public static final Unwinding NONE = new Unwinding(null, false);

    /** Made beforehand, for when there is no room to look. */
    private static final Unwinding EXHAUSTED = new Unwinding(new Error("No memory or no stack is left"), true);

    private static final String OWN_PACKAGE = "io.github.panampi.lifecycle.";
    /** Each new call site costs the reading of its class file. */
    private static final int MOST_CALL_SITES = 8;
    /** Each frame costs most of a microsecond. */
    private static final int MOST_CALLERS = 24;

    private static final ClassValue<Map<String, Boolean>> KNOWN_SITES = new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    /**
     * Looks at the callers of the nearest {@code close()}, if this thread is inside one.
     *
     * @param older exceptions that were there before the thing that is being closed, and so do not count
     */
    public static Unwinding ofThisThread(List<Throwable> older) {
        try {
            return LiveFrames.WALKER.walk(new Function<Stream<StackFrame>, Unwinding>() {
                @Override
                public Unwinding apply(Stream<StackFrame> stack) {
                    return of(stack.iterator(), older);
                }
            });
        } catch (OutOfMemoryError | StackOverflowError exhausted) {
            return EXHAUSTED;
        }
    }

    /** Returns all the exceptions that this thread has in its variables. */
    public static List<Throwable> heldExceptions() {
        List<Throwable> held = new ArrayList<>();
        LiveFrames.WALKER.forEach(frame -> {
            for (Object local : LiveFrames.locals(frame)) {
                if (local instanceof Throwable exception) {
                    held.add(exception);
                }
            }
        });
        return held;
    }

    /** Tells whether both signs agree. One alone may be a caught exception, or a class that an agent has rewritten. */
    public boolean certain() {
        return exception != null && onExceptionalPath;
    }

    /** Tells whether there is any sign. */
    public boolean possible() {
        return exception != null || onExceptionalPath;
    }

    private static Unwinding of(Iterator<StackFrame> frames, List<Throwable> older) {
        Throwable exception = null;
        boolean exceptionalPath = false;
        boolean closing = false;
        for (int looked = 0; frames.hasNext() && looked < MOST_CALLERS; ) {
            StackFrame frame = frames.next();
            String owner = frame.getClassName();
            boolean close = frame.getMethodName().equals("close");
            closing |= close;
            boolean passesOn = owner.startsWith(OWN_PACKAGE)
                    || owner.startsWith("java.")
                    || (close && owner.startsWith("io.github.panampi."));
            if (closing && !passesOn) {
                exception = exception == null ? newException(frame, older) : exception;
                exceptionalPath = exceptionalPath || (looked < MOST_CALL_SITES && isExceptional(frame));
                looked++;
            }
        }
        return new Unwinding(exception, exceptionalPath);
    }

    private static @Nullable Throwable newException(StackFrame frame, List<Throwable> older) {
        for (Object local : LiveFrames.locals(frame)) {
            if (local instanceof Throwable exception && !older.contains(exception)) {
                return exception;
            }
        }
        return null;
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
