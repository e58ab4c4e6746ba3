package io.github.panampi.shmem.internal.heap;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;
import static io.github.panampi.shmem.internal.core.Native.onThisPe;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.team.CollectiveKind;
import io.github.panampi.shmem.internal.team.Rendezvous;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_free;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** One block of the symmetric heap, which all PEs free together. */
public final class Allocation extends Resource {
    public final Heap heap;
    public final long address;
    private final Element element;
    private final long count;
    private final Arena arena = Arena.ofShared();

    Allocation(Heap heap, long address, Element element, long count) {
        super(RUNTIME, Release.COLLECTIVE);
        this.heap = heap;
        this.address = address;
        this.element = element;
        this.count = count;
    }

    MemorySegment.Scope lifetime() {
        return arena.scope();
    }

    /** Returns a part of this block, on this PE or a neighbour, as a segment that dies before the block is freed. */
    public MemorySegment segment(long start, long bytes) {
        return Mem.scoped(start, bytes, arena);
    }

    @Override
    protected void leave(Call call) {
        try {
            heap.flushAll();
            heap.deliverAll(call);
        } finally {
            killSegments();
        }
    }

    @Override
    protected void release(Call call) {
        try {
            heap.flushAll();
            heap.deliverAll(call);
        } finally {
            free(call);
        }
    }

    private void free(Call call) {
        boolean inUse = !killSegments();
        try (Rendezvous meeting = heap.world.begin(call)) {
            meeting.compare(CollectiveKind.FREE, address - heap.world.space, inUse ? 1 : 0);
            meeting.requireSame(0, "the array that they close");
            if (meeting.highest(1) != 0) {
                throw new IllegalStateException(this + " cannot be freed, because a thread of "
                        + (inUse ? "this" : "another") + " PE is inside a native call on its memory" + onThisPe());
            }
        }
        shmem_free.call(address);
    }

    private boolean killSegments() {
        try {
            if (lifetime().isAlive()) {
                arena.close();
            }
        } catch (IllegalStateException acquired) {
            return false;
        }
        heap.forget(this);
        return true;
    }

    @Override
    public String toString() {
        return "The symmetric " + element + "[" + count + "]";
    }
}
