package io.github.panampi.shmem.internal.heap;

import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CTX_DEFAULT;

import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ctx_quiet;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Keeps the order between raw and typed updates. A store on the same-host path can overtake what the library still holds,
 * and raw calls leave no note of that. So in a program that uses both, a fence of either kind completes the updates before it.
 */
public final class RawFences {
    private static volatile boolean rawCalls;
    private static volatile boolean sameHostStores;

    private RawFences() {}

    /** Notes that an array exists whose puts may bypass the library. */
    static void expectSameHostStores() {
        sameHostStores = true;
    }

    /** Tells whether the program uses both kinds. */
    static boolean mixed() {
        return rawCalls && sameHostStores;
    }

    /** Returns the handle to use for a raw function that the program is about to call for the first time. */
    public static MethodHandle adapt(String function, MethodHandle handle) {
        rawCalls = true;
        if (!function.endsWith("_fence")) {
            return handle;
        }
        try {
            return MethodHandles.foldArguments(
                    handle,
                    MethodHandles.lookup().findStatic(RawFences.class, "complete", MethodType.methodType(void.class)));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.toString(), e);
        }
    }

    static void complete() {
        if (sameHostStores) {
            pshmem_ctx_quiet.call(SHMEM_CTX_DEFAULT);
        }
    }
}
