package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.AsymmetricFence;
import io.github.panampi.lifecycle.memory.Frame;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One thread's stay inside a runtime, with the native memory for a blocking operation. The runtime cannot be finalized
 * until it ends.
 *
 * {@snippet :
 * try (Call call = runtime.enter()) {
 *     long result = call.alloc(Integer.BYTES);
 *     check(MPI_Comm_rank.call(call.use(comm).handle(), result));
 *     return Mem.getInt(result);
 * }
 * }
 */
public final class Call extends Frame implements AutoCloseable {
    final Caller caller;
    /** The call that a callback from this one would make. */
    @Nullable
    Call nested;
    /** The gate whose turn this call took, under {@link Threading#SERIALIZED} or beside the {@link Background} thread. */
    @Nullable
    CallGate turn;

    private volatile @Nullable Resource[] used = new Resource[4];
    private int usedCount;
    private @Nullable Frame lasting;

    Call(Caller caller) {
        super(false);
        this.caller = caller;
    }

    /** Checks that a resource is open, and keeps other threads from closing it during this call. */
    public <R extends Resource> R use(R resource) {
        if (caller.concurrent) {
            if (usedCount == used.length) {
                used = Arrays.copyOf(used, 2 * usedCount);
            }
            used[usedCount++] = resource;
            AsymmetricFence.light();
        }
        resource.checkOpen();
        return resource;
    }

    /** Returns the frame for an operation that outlives this call. It ends with the call unless it is handed over. */
    public Frame lastingFrame() {
        if (lasting == null) {
            lasting = caller.takeFrame();
        }
        return lasting;
    }

    /** Gives the {@link #lastingFrame} to the operation that has started on it. */
    public Frame handOverFrame() {
        Frame frame = lastingFrame();
        lasting = null;
        return frame;
    }

    /** Takes back a frame that was handed over, once the library is done with it. */
    public void recycle(Frame frame) {
        caller.recycle(frame);
    }

    /** Tells whether this thread is inside another call too, as in a callback. */
    public boolean nested() {
        return caller.depth() > 1;
    }

    boolean uses(Resource resource) {
        return Arrays.asList(used).contains(resource);
    }

    @Override
    public void close() {
        reset();
        if (lasting != null) {
            recycle(handOverFrame());
        }
        while (usedCount > 0) {
            used[--usedCount] = null;
        }
        if (turn != null) {
            turn.endTurn();
            turn = null;
        }
        caller.leave();
    }
}
