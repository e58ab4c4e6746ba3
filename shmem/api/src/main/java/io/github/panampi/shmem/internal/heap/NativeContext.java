package io.github.panampi.shmem.internal.heap;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;
import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.internal.core.Native.enter;
import static io.github.panampi.shmem.internal.core.Native.onThisPe;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_CTX_DEFAULT;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.shmem.Context;
import io.github.panampi.shmem.internal.core.Progress;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ctx_quiet;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_fence;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_quiet;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_fence;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_quiet;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Deque;

/** A context: its handle, its numbering of PEs, and the memory of its nonblocking transfers. */
public final class NativeContext extends Resource implements Context {
    private static final int MOST_STAGED = 1024;

    public final Heap heap;
    public final long handle;
    private final int[] pes;
    private final long[] shifts;

    private final Deque<Frame> staged = new ArrayDeque<>();
    private volatile boolean staging;
    /** Threads may race on this, which only moves the moment of progress. */
    private int readsLeft = Progress.READS_BETWEEN;
    /** Whether the library may still hold an update that a store on the same-host path could overtake. */
    private boolean overtakable;

    NativeContext(Heap heap, long handle, int[] pes, Release release) {
        super(RUNTIME, release);
        this.heap = heap;
        this.handle = handle;
        this.pes = pes;
        this.shifts = new long[pes.length];
        for (int pe = 0; pe < pes.length; pe++) {
            shifts[pe] = heap.sameHost ? heap.shift(pes[pe]) : Heap.FAR;
        }
    }

    /** Checks a PE's number in this context, and returns its number in the world. */
    public int worldPe(int pe) {
        if (pe < 0 || pe >= pes.length) {
            throw TeamMembers.noSuchPe(pe, pes.length);
        }
        return pes[pe];
    }

    /** Checks a PE's number, and returns its {@link Heap#shift} if the same-host path leads there. */
    public long shift(int pe) {
        if (pe < 0 || pe >= shifts.length) {
            throw TeamMembers.noSuchPe(pe, shifts.length);
        }
        return shifts[pe];
    }

    /** Returns the handle for routines that need one even for the default context. */
    public long explicitHandle() {
        return handle == DEFAULT_CONTEXT ? SHMEM_CTX_DEFAULT : handle;
    }

    /** Notes a read, which may be one turn of a polling loop. */
    public void read() {
        if (--readsLeft <= 0) {
            readsLeft = Progress.READS_BETWEEN;
            Progress.make();
        }
    }

    /** Notes an update that the library need not have finished. */
    public void posted(int pe) {
        if (shifts[pe] != Heap.FAR) {
            overtakable = true;
        }
    }

    /** Keeps the memory of a transfer that has just begun, until the next quiet. */
    public void keep(Call call) {
        synchronized (staged) {
            staged.add(call.handOverFrame());
            staging = true;
            if (staged.size() == MOST_STAGED) {
                deliver(call);
            }
        }
    }

    @Override
    public void fence() {
        try (Call call = enter()) {
            call.use(this);
            // The program's own stores to a neighbour's segment count as puts.
            VarHandle.releaseFence();
            // Threads share the note of what can be overtaken, so it says nothing about any one of them.
            if (overtakable || (heap.concurrent && heap.sameHost) || RawFences.mixed()) {
                overtakable = false;
                flush();
            }
            if (handle == DEFAULT_CONTEXT) {
                shmem_fence.call();
            } else {
                shmem_ctx_fence.call(handle);
            }
        }
    }

    @Override
    public void quiet() {
        try (Call call = enter()) {
            call.use(this).complete(call);
        }
    }

    private void complete(Call call) {
        if (handle == DEFAULT_CONTEXT) {
            shmem_quiet.call();
        } else {
            shmem_ctx_quiet.call(handle);
        }
        if (heap.sameHost) {
            VarHandle.fullFence();
        }
        deliver(call);
    }

    /** Has the library finish all transfers, unseen by tools. */
    public void flush() {
        pshmem_ctx_quiet.call(explicitHandle());
    }

    /** Finishes the staged transfers, and copies what gets have fetched to where it belongs. */
    public void deliver(Call call) {
        if (!staging) {
            return;
        }
        RuntimeException failure = null;
        synchronized (staged) {
            flush();
            for (Frame frame = staged.poll(); frame != null; frame = staged.poll()) {
                try {
                    frame.copyBack();
                } catch (RuntimeException e) {
                    failure = e;
                }
                call.recycle(frame);
            }
            staging = false;
        }
        if (failure != null) {
            throw new IllegalStateException(
                    "The buffer of a nonblocking get was out of reach at its completion" + onThisPe(), failure);
        }
    }

    @Override
    protected void release(Call call) {
        try {
            complete(call);
        } finally {
            heap.retire(this);
        }
    }

    @Override
    public String toString() {
        return "The context";
    }
}
