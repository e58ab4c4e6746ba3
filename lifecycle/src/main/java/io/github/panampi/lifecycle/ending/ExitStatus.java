package io.github.panampi.lifecycle.ending;

import java.util.OptionalInt;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Learns the status given to {@link System#exit}, which a shutdown hook is not told.
 *
 * <p>{@link Runtime#exit} reports it to the system logger {@code java.lang.Runtime}. Where a program sends that logger
 * elsewhere, the status is read from the stack.
 */
public final class ExitStatus extends Handler {
    private static final ThreadLocal<@Nullable Integer> GIVEN = new ThreadLocal<>();

    /** Loggers are held weakly, and this one's level must last. */
    @SuppressWarnings("UnusedVariable")
    private static @Nullable Logger logger;

    private ExitStatus() {}

    /** Starts listening. */
    public static void listen() {
        attach();
        // Reading a configuration removes every handler.
        LogManager.getLogManager().addConfigurationListener(new Runnable() {
            @Override
            public void run() {
                attach();
            }
        });
    }

    private static void attach() {
        Logger runtime = Logger.getLogger("java.lang.Runtime");
        if (!runtime.isLoggable(Level.FINE)) {
            runtime.setUseParentHandlers(false);
            runtime.setLevel(Level.FINE);
        }
        runtime.addHandler(new ExitStatus());
        logger = runtime;
    }

    /** Returns the status that this thread gave to {@code System.exit}. */
    public static OptionalInt ofThisThread() {
        Integer status = GIVEN.get();
        return status == null ? LiveFrames.intArgument("java.lang.Shutdown", "exit") : OptionalInt.of(status);
    }

    @Override
    public void publish(LogRecord entry) {
        String message = String.valueOf(entry.getMessage());
        String last = message.substring(message.lastIndexOf(' ') + 1);
        if (last.matches("-?\\d{1,10}")) {
            GIVEN.set(Integer.valueOf(last));
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
