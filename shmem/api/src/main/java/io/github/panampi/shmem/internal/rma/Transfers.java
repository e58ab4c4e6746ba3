package io.github.panampi.shmem.internal.rma;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.shmem.internal.heap.Heap;
import io.github.panampi.shmem.internal.heap.NativeContext;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_getmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_getmem_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_putmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_putmem_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_getmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_getmem_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_putmem;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_putmem_nbi;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** Puts and gets of ranges, by the same-host path where there is one. The caller has checked the range. */
public final class Transfers {
    private Transfers() {}

    public static void put(Call call, NativeContext channel, long address, Region<?> source, int pe) {
        if (stored(channel, address, source, pe)) {
            return;
        }
        if (channel.handle == DEFAULT_CONTEXT) {
            shmem_putmem.call(address, call.in(source), source.dataSize(), channel.worldPe(pe));
        } else {
            shmem_ctx_putmem.call(channel.handle, address, call.in(source), source.dataSize(), channel.worldPe(pe));
        }
    }

    public static void get(Call call, NativeContext channel, long address, Region<?> into, int pe) {
        if (loaded(channel, address, into, pe)) {
            return;
        }
        if (channel.handle == DEFAULT_CONTEXT) {
            shmem_getmem.call(call.out(into), address, into.dataSize(), channel.worldPe(pe));
        } else {
            shmem_ctx_getmem.call(channel.handle, call.out(into), address, into.dataSize(), channel.worldPe(pe));
        }
        call.copyBack();
    }

    public static void putNbi(Call call, NativeContext channel, long address, Region<?> source, int pe) {
        if (stored(channel, address, source, pe)) {
            return;
        }
        boolean inPlace = isSymmetric(call, channel, source);
        MemorySegment memory = (inPlace ? call : call.lastingFrame()).in(source);
        if (channel.handle == DEFAULT_CONTEXT) {
            shmem_putmem_nbi.call(address, memory, source.dataSize(), channel.worldPe(pe));
        } else {
            shmem_ctx_putmem_nbi.call(channel.handle, address, memory, source.dataSize(), channel.worldPe(pe));
        }
        if (!inPlace) {
            channel.keep(call);
        }
    }

    public static void getNbi(Call call, NativeContext channel, long address, Region<?> into, int pe) {
        if (loaded(channel, address, into, pe)) {
            return;
        }
        boolean inPlace = isSymmetric(call, channel, into);
        MemorySegment memory = (inPlace ? call : call.lastingFrame()).out(into);
        if (channel.handle == DEFAULT_CONTEXT) {
            shmem_getmem_nbi.call(memory, address, into.dataSize(), channel.worldPe(pe));
        } else {
            shmem_ctx_getmem_nbi.call(channel.handle, memory, address, into.dataSize(), channel.worldPe(pe));
        }
        if (!inPlace) {
            channel.keep(call);
        }
    }

    /** Tells whether a buffer is symmetric memory that the library can use as it lies. */
    static boolean isSymmetric(Call call, NativeContext channel, Region<?> buffer) {
        return buffer instanceof SegmentRegion
                && channel.heap.holds(buffer.segment())
                && call.in(buffer).address() == buffer.segment().address();
    }

    private static boolean stored(NativeContext channel, long address, Region<?> source, int pe) {
        long shift = channel.shift(pe);
        if (shift == Heap.FAR) {
            return false;
        }
        source.copyTo(address + shift, source.dataSize());
        VarHandle.releaseFence();
        return true;
    }

    private static boolean loaded(NativeContext channel, long address, Region<?> into, int pe) {
        long shift = channel.shift(pe);
        channel.read();
        if (shift == Heap.FAR) {
            return false;
        }
        into.copyFrom(address + shift, into.dataSize());
        VarHandle.acquireFence();
        return true;
    }
}
