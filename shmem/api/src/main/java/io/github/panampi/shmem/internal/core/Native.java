package io.github.panampi.shmem.internal.core;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.NativeRuntime;

/** What every call of the library starts with. */
public final class Native {
    public static final NativeRuntime RUNTIME = NativeRuntime.of("OpenSHMEM");

    /** In place of a context's handle, for the routines that take none. */
    public static final long DEFAULT_CONTEXT = 0;

    private Native() {}

    public static Call enter() {
        return RUNTIME.enter();
    }

    /** Returns the exception for a bad argument. */
    public static IllegalArgumentException refuse(String problem) {
        return new IllegalArgumentException(problem + onThisPe());
    }

    public static String onThisPe() {
        return RUNTIME.rank().isPresent() ? " (on PE " + RUNTIME.rank().getAsInt() + ")" : "";
    }
}
