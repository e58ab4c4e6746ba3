package io.github.panampi.shmem.internal.core;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;

import io.github.panampi.lifecycle.os.Libc;
import java.lang.foreign.MemorySegment;

/**
 * Lets the library serve other PEs.
 *
 * <p>Over TCP, a remote put or atomic takes effect only while its target drives the network. The library does that
 * only when it has to wait: never in {@code shmem_test}, nor in a get or an atomic that shared memory answers at once.
 * No OpenSHMEM routine asks for it either, so a polling loop would never see what it waits for.
 */
public final class Progress {
    /** How many reads may pass between two calls. */
    public static final int READS_BETWEEN = 1024;

    private static final MemorySegment OPAL_PROGRESS = MemorySegment.ofAddress(RUNTIME.addressOrZero("opal_progress"));

    private Progress() {}

    public static void make() {
        Libc.call(OPAL_PROGRESS, 0, 0, 0);
    }
}
