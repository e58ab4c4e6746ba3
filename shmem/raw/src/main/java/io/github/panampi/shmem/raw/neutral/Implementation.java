package io.github.panampi.shmem.raw.neutral;

import io.github.panampi.lifecycle.NativeRuntime;

/** Tells the two libraries apart that the bindings serve, since their constants differ. */
public final class Implementation {
    private static final NativeRuntime RUNTIME = NativeRuntime.of("OpenSHMEM");

    private Implementation() {}

    /**
     * {@return whether the library is Sandia's, and not Open MPI's}
     *
     * @throws IllegalStateException unless the runtime is open
     */
    public static boolean isSandia() {
        RUNTIME.checkOpen();
        return Linkage.SANDIA;
    }
}
