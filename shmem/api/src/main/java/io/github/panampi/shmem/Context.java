package io.github.panampi.shmem;

import io.github.panampi.shmem.internal.heap.NativeContext;

/**
 * A stream of remote operations that is ordered and completed on its own. An array joins it through its {@code on}
 * method.
 *
 * {@snippet :
 * try (Context context = shmem.world().newContext()) {
 *     cells.on(context).putNbi(0, Buf.of(row), neighbour);
 *     context.quiet();
 * }
 * }
 */
public sealed interface Context extends AutoCloseable permits NativeContext {
    /** Has each PE receive this context's earlier updates before its later ones ({@code shmem_ctx_fence}). */
    void fence();

    /** Completes this context's puts, atomics and nonblocking gets ({@code shmem_ctx_quiet}). */
    void quiet();

    /** Completes what is outstanding and ends the context, on this PE alone. Closing again does nothing. */
    @Override
    void close();
}
