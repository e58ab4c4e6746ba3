package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.loader.Libc;
import java.lang.foreign.MemorySegment;

/**
 * Has C functions called when the process exits, newest first.
 *
 * <p>This is the one moment that comes after all of the program's shutdown hooks and at which the exit status is known.
 * Java code cannot run then.
 */
public final class AtExit {
    private static final MemorySegment ON_EXIT = Libc.function("on_exit");
    private static final MemorySegment CXA_ATEXIT = Libc.function("__cxa_atexit");

    private AtExit() {}

    /** Calls {@code function(status)}. */
    public static void call(long function) {
        Libc.call(ON_EXIT, function, 0, 0);
    }

    /** Calls {@code function(argument, status)}: glibc passes the status to these handlers as a second argument. */
    public static void call(long function, long argument) {
        Libc.call(CXA_ATEXIT, function, argument, 0);
    }
}
