package io.github.panampi.shmem.internal.core;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CMP_NE;

import io.github.panampi.lifecycle.os.Libc;
import java.lang.foreign.MemorySegment;

/**
 * Lets the library serve other PEs.
 *
 * <p>Over TCP, a remote put or atomic takes effect only while its target drives the network. Open MPI does that
 * only when it has to wait: never in {@code shmem_test}, nor in a get or an atomic that shared memory answers at once.
 * No OpenSHMEM routine asks for it either, so a polling loop would never see what it waits for. Sandia's library does it in
 * a test that fails, as one of the {@link StaticData} always does.
 */
public final class Progress {
    /** How many reads may pass between two calls. */
    public static final int READS_BETWEEN = 1024;

    private static final MemorySegment OPAL_PROGRESS = RUNTIME.function("opal_progress");
    private static final MemorySegment TEST = RUNTIME.function("pshmem_long_test");

    private Progress() {}

    public static void make() {
        if (StaticData.address() == 0) {
            Libc.call(OPAL_PROGRESS, 0, 0, 0);
        } else {
            Libc.call(TEST, StaticData.address(), SHMEM_CMP_NE, 0);
        }
    }
}
