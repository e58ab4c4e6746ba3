package io.github.panampi.shmem.internal.rma;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;
import static io.github.panampi.shmem.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Item;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.RowsRegion;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.lifecycle.memory.ShapedRegion;
import io.github.panampi.shmem.internal.heap.Heap;
import io.github.panampi.shmem.internal.heap.NativeContext;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_iget16;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_iget32;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_iget64;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_iget8;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_iget16;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_iget32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_iget64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_iget8;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_iput16;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_iput32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_iput64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_iput8;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_iget16;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_iget32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_iget64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_iget8;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_iput16;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_iput32;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_iput64;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_iput8;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A transfer of elements that lie apart.
 *
 * @param width the bytes of one element
 * @param remoteStride how many elements apart they lie in the symmetric array
 * @param localStride how many apart in the buffer
 */
public record StridedTransfer(int width, long remoteStride, long localStride, long count) {
    /** Returns how many elements lie from the first to the last, or {@code Long.MAX_VALUE} if no long can tell. */
    public static long span(long count, long stride) {
        if (stride < 1 || count < 0) {
            throw refuse("A stride must be at least 1 and a count at least 0, not " + stride + " and " + count);
        }
        if (count == 0) {
            return 0;
        }
        return count - 1 > (Long.MAX_VALUE - 1) / stride ? Long.MAX_VALUE : (count - 1) * stride + 1;
    }

    /** One element of a buffer in every so many bytes, which is copied on its own. */
    private record Spaced(Shape shape, long extent) implements Item {}

    public void put(Call call, NativeContext channel, long address, Region<?> span, int pe) {
        Region<?> picked = picked(span);
        over(picked).put(channel, address, call.in(picked == null ? span : picked), pe);
    }

    public void get(Call call, NativeContext channel, long address, Region<?> span, int pe) {
        Region<?> picked = picked(span);
        over(picked).get(channel, address, picked == null ? call.inOut(span) : call.out(picked), pe);
        call.copyBack();
    }

    /** Returns just the elements that move, of an array. Copying its gaps back would undo other threads' writes. */
    private @Nullable Region<?> picked(Region<?> span) {
        boolean array = span instanceof RowsRegion
                || (span instanceof SegmentRegion && !span.segment().isNative());
        return count > 1 && localStride > 1 && array
                ? ShapedRegion.over(span, 0, count, new Spaced(Shape.of(span.type()), localStride * width))
                : null;
    }

    private StridedTransfer over(@Nullable Region<?> picked) {
        return picked == null ? this : new StridedTransfer(width, remoteStride, 1, count);
    }

    private void put(NativeContext channel, long address, MemorySegment source, int pe) {
        long shift = channel.shift(pe);
        if (shift != Heap.FAR) {
            copy(source, 0, localStride, Mem.ALL, address + shift, remoteStride);
            VarHandle.releaseFence();
        } else if (channel.handle == DEFAULT_CONTEXT) {
            put(address, source, channel.worldPe(pe));
        } else {
            put(channel.handle, address, source, channel.worldPe(pe));
        }
    }

    private void get(NativeContext channel, long address, MemorySegment into, int pe) {
        long shift = channel.shift(pe);
        channel.read();
        if (shift != Heap.FAR) {
            copy(Mem.ALL, address + shift, remoteStride, into, 0, localStride);
            VarHandle.acquireFence();
        } else if (channel.handle == DEFAULT_CONTEXT) {
            get(address, into, channel.worldPe(pe));
        } else {
            get(channel.handle, address, into, channel.worldPe(pe));
        }
    }

    /** Gets as one step of a collective, unseen by tools. */
    public void fetch(long address, MemorySegment into, int pe) {
        switch (width) {
            case 1 -> pshmem_iget8.call(into, address, localStride, remoteStride, count, pe);
            case 2 -> pshmem_iget16.call(into, address, localStride, remoteStride, count, pe);
            case 4 -> pshmem_iget32.call(into, address, localStride, remoteStride, count, pe);
            default -> pshmem_iget64.call(into, address, localStride, remoteStride, count, pe);
        }
    }

    private void copy(MemorySegment from, long start, long fromStride, MemorySegment to, long target, long toStride) {
        for (long i = 0; i < count; i++) {
            MemorySegment.copy(from, start + i * fromStride * width, to, target + i * toStride * width, width);
        }
    }

    private void put(long address, MemorySegment source, int pe) {
        switch (width) {
            case 1 -> shmem_iput8.call(address, source, remoteStride, localStride, count, pe);
            case 2 -> shmem_iput16.call(address, source, remoteStride, localStride, count, pe);
            case 4 -> shmem_iput32.call(address, source, remoteStride, localStride, count, pe);
            default -> shmem_iput64.call(address, source, remoteStride, localStride, count, pe);
        }
    }

    private void put(long context, long address, MemorySegment source, int pe) {
        switch (width) {
            case 1 -> shmem_ctx_iput8.call(context, address, source, remoteStride, localStride, count, pe);
            case 2 -> shmem_ctx_iput16.call(context, address, source, remoteStride, localStride, count, pe);
            case 4 -> shmem_ctx_iput32.call(context, address, source, remoteStride, localStride, count, pe);
            default -> shmem_ctx_iput64.call(context, address, source, remoteStride, localStride, count, pe);
        }
    }

    private void get(long address, MemorySegment into, int pe) {
        switch (width) {
            case 1 -> shmem_iget8.call(into, address, localStride, remoteStride, count, pe);
            case 2 -> shmem_iget16.call(into, address, localStride, remoteStride, count, pe);
            case 4 -> shmem_iget32.call(into, address, localStride, remoteStride, count, pe);
            default -> shmem_iget64.call(into, address, localStride, remoteStride, count, pe);
        }
    }

    private void get(long context, long address, MemorySegment into, int pe) {
        switch (width) {
            case 1 -> shmem_ctx_iget8.call(context, into, address, localStride, remoteStride, count, pe);
            case 2 -> shmem_ctx_iget16.call(context, into, address, localStride, remoteStride, count, pe);
            case 4 -> shmem_ctx_iget32.call(context, into, address, localStride, remoteStride, count, pe);
            default -> shmem_ctx_iget64.call(context, into, address, localStride, remoteStride, count, pe);
        }
    }
}
