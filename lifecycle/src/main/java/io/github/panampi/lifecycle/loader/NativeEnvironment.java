package io.github.panampi.lifecycle.loader;

import io.github.panampi.lifecycle.os.Libc;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The environment as native code sees it, which is how the libraries take their settings. */
public final class NativeEnvironment {
    private static final MemorySegment SETENV = Libc.function("setenv");

    private NativeEnvironment() {}

    /** Sets a variable, unless the user has. */
    public static void setDefault(String name, String value) {
        set(name, value, false);
    }

    /** Sets a variable to what the program asked for. */
    public static void set(String name, String value) {
        set(name, value, true);
    }

    private static void set(String name, String value, boolean overwrite) {
        try (Arena arena = Arena.ofConfined()) {
            Libc.call(SETENV, Libc.string(arena, name), Libc.string(arena, value), overwrite ? 1 : 0);
        }
    }
}
