package io.github.panampi.lifecycle.memory;

import java.lang.foreign.Arena;
import java.lang.invoke.VarHandle;

/**
 * Orders a write before a later read between two threads, with the whole cost on the rare side.
 *
 * <p>A caller notes that it is inside and then reads whether the runtime is open; a closer notes that it is closing and
 * then reads who is inside. One of them must see the other, and a processor fence on every call would show in the
 * latency of a message.
 */
public final class AsymmetricFence {
    private AsymmetricFence() {}

    /**
     * The frequent side. HotSpot moves no memory access across this, and a processor only a later load ahead of an earlier
     * store. On x86-64 it costs no instruction.
     */
    public static void light() {
        VarHandle.storeStoreFence();
        VarHandle.acquireFence();
    }

    /** The rare side. Closing a shared arena makes every Java thread pass a handshake, which is a full fence. */
    public static void heavy() {
        Arena.ofShared().close();
    }
}
