package io.github.panampi.shmem.raw.neutral;

import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_fetch_add;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_p;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;

/**
 * Two routines so short that leaving Java and coming back is a large part of their time, linked as critical functions.
 *
 * <p>The JVM cannot collect garbage during such a call, so it must not wait. Use these only for a PE whose memory is
 * mapped into this process, and only with no tool attached.
 */
public final class Prompt {
    private static final MethodHandle PUT = Linkage.link("shmem_long_p", shmem_long_p.D, Linker.Option.critical(false));
    private static final MethodHandle FETCH_ADD =
            Linkage.link("shmem_long_atomic_fetch_add", shmem_long_atomic_fetch_add.D, Linker.Option.critical(false));

    private Prompt() {}

    /** Calls {@code shmem_long_p}. */
    public static void put(long address, long value, int pe) {
        try {
            PUT.invokeExact(address, value, pe);
        } catch (Throwable thrown) {
            throw Linkage.unchecked(thrown);
        }
    }

    /** {@return the result of {@code shmem_long_atomic_fetch_add}} */
    public static long fetchAdd(long address, long value, int pe) {
        try {
            return (long) FETCH_ADD.invokeExact(address, value, pe);
        } catch (Throwable thrown) {
            throw Linkage.unchecked(thrown);
        }
    }
}
