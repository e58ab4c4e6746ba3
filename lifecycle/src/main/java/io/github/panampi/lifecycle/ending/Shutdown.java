package io.github.panampi.lifecycle.ending;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** Why the JVM is shutting down, which a shutdown hook is not told. */
public sealed interface Shutdown {
    /** The last thread that is not a daemon has ended. */
    record Natural() implements Shutdown {}

    /** The process got SIGTERM, SIGINT or SIGHUP. */
    record Signal() implements Shutdown {}

    /**
     * The program called {@link System#exit}.
     *
     * @param status the status, if it is known
     * @param stack where it did so
     */
    record Exit(OptionalInt status, List<StackTraceElement> stack) implements Shutdown {
        /** Returns the eight bits of the status that the operating system keeps, or 0 if it is not known. */
        public int keptStatus() {
            return status.orElse(0) & 0xff;
        }
    }

    /** Reads the cause from the stack of the thread that starts the hooks. Call it on that thread. */
    static Shutdown ofThisThread() {
        List<StackTraceElement> stack = Arrays.asList(Thread.currentThread().getStackTrace());
        for (int i = 0; i < stack.size(); i++) {
            String owner = stack.get(i).getClassName();
            if (owner.startsWith("java.lang.Terminator")) {
                return new Signal();
            }
            if (owner.equals("java.lang.Runtime")) {
                return new Exit(ExitStatus.ofThisThread(), stack.subList(i + 1, stack.size()));
            }
        }
        return new Natural();
    }

    /** Tells whether the shutdown has begun. */
    static boolean begun() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException shuttingDown) {
            return true;
        }
    }
}
