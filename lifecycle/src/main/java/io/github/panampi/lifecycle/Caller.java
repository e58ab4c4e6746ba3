package io.github.panampi.lifecycle;

import io.github.panampi.lifecycle.memory.AsymmetricFence;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Witness;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** What a runtime keeps for each thread that calls it: whether it is inside, and native memory to reuse. */
final class Caller {
    private static final int MOST_SPARE_FRAMES = 1024;

    /** It changes only in a caller that is lent. */
    Thread thread;
    /** The gate that lends this to one virtual thread after another, or null for a platform thread's own. */
    final @Nullable CallGate lender;
    /** Whether other threads may be inside at the same time. */
    final boolean concurrent;
    /** Why a callback on this thread must not call the library, or null while it may. */
    @Nullable
    String nestedRefusal;

    /** The runtime's lane, if this is the thread that may use it. */
    @Nullable
    Lane lane;

    /** Set by the {@link StallWatch}, and wiped out by the next call. */
    boolean marked;

    private final ArrayDeque<Frame> spareFrames = new ArrayDeque<>();
    private @Nullable Call outermost;
    /** Written by its thread alone; see {@link AsymmetricFence} for how others read it. */
    private int depth;

    Caller(Thread thread, boolean concurrent, @Nullable CallGate lender) {
        this.lender = lender;
        this.thread = thread;
        this.concurrent = concurrent;
    }

    Call enter() {
        Call call = outermost;
        if (call == null || depth > 0 || nestedRefusal != null) {
            call = callAtDepth();
        }
        depth++;
        marked = false;
        AsymmetricFence.light();
        return call;
    }

    private Call callAtDepth() {
        if (depth() > 0 && nestedRefusal != null) {
            throw new IllegalStateException(nestedRefusal);
        }
        if (outermost == null) {
            outermost = new Call(this);
        }
        Call call = outermost;
        for (int i = 0; i < depth; i++) {
            if (call.nested == null) {
                call.nested = new Call(this);
            }
            call = call.nested;
        }
        return call;
    }

    void leave() {
        AsymmetricFence.light();
        if (--depth == 0) {
            Witness.callEnded();
            if (lender != null) {
                lender.takeBack(this);
            }
        }
    }

    int depth() {
        AsymmetricFence.light();
        int seen = depth;
        // A closer that finds this thread outside goes on to read what it has written inside.
        VarHandle.acquireFence();
        return lane != null && lane.occupied() ? seen + 1 : seen;
    }

    boolean uses(Resource resource) {
        for (Call call = outermost; call != null; call = call.nested) {
            if (call.uses(resource)) {
                return true;
            }
        }
        return false;
    }

    Frame takeFrame() {
        Frame frame = spareFrames.pollLast();
        return frame == null ? new Frame(true) : frame;
    }

    void recycle(Frame frame) {
        if (spareFrames.size() < MOST_SPARE_FRAMES) {
            frame.reset();
            spareFrames.addLast(frame);
        } else {
            frame.free();
        }
    }

    /** Frees the thread's native memory, once it can make no further call. */
    void free() {
        for (Call call = outermost; call != null; call = call.nested) {
            call.free();
        }
        outermost = null;
        while (!spareFrames.isEmpty()) {
            spareFrames.removeLast().free();
        }
    }
}
