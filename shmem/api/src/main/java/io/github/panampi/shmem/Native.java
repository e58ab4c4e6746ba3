package io.github.panampi.shmem;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.NativeRuntime;

/** What every call of the library starts with. */
final class Native {
    static final NativeRuntime RUNTIME = NativeRuntime.of("OpenSHMEM");

    private Native() {}

    static Call enter() {
        return RUNTIME.enter();
    }

    /** Returns the exception for a bad argument. */
    static IllegalArgumentException refuse(String problem) {
        return new IllegalArgumentException(problem + onThisPe());
    }

    static String onThisPe() {
        return RUNTIME.rank().isPresent() ? " (on PE " + RUNTIME.rank().getAsInt() + ")" : "";
    }
}
