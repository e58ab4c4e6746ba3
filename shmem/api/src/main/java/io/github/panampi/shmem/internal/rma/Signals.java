package io.github.panampi.shmem.internal.rma;

import static io.github.panampi.shmem.internal.core.Native.DEFAULT_CONTEXT;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_SIGNAL_ADD;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_SIGNAL_SET;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.shmem.SignalOp;
import io.github.panampi.shmem.internal.heap.Heap;
import io.github.panampi.shmem.internal.heap.NativeContext;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ctx_fence;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ctx_long_atomic_add;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_ctx_long_atomic_set;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_putmem_signal;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_ctx_putmem_signal_nbi;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_atomic_fetch;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_putmem_signal;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_signal_fetch;
import java.lang.foreign.MemorySegment;

/** Puts with a signal, and reading the signal. */
public final class Signals {
    private Signals() {}

    /**
     * Tells whether {@link #put} may be used. Open MPI has no fence between the data and the signal, so it keeps
     * their order only where a put is a copy into shared memory.
     */
    public static boolean libraryCanPut(NativeContext channel, int pe) {
        Heap heap = channel.heap;
        return libraryCanStart(channel, pe)
                || (heap.abilities.putSignal() && !heap.sameHost && heap.shift(channel.worldPe(pe)) != Heap.FAR);
    }

    /** Tells whether {@link #start} may be used, and the same-host path does not lead to the PE. */
    public static boolean libraryCanStart(NativeContext channel, int pe) {
        return channel.heap.abilities.sandia() && channel.shift(pe) == Heap.FAR;
    }

    public static void start(
            Call call,
            NativeContext channel,
            long address,
            Region<?> source,
            long signal,
            long value,
            SignalOp op,
            int pe) {
        int code = op == SignalOp.SET ? SHMEM_SIGNAL_SET : SHMEM_SIGNAL_ADD;
        boolean inPlace = Transfers.isSymmetric(call, channel, source);
        MemorySegment memory = (inPlace ? call : call.lastingFrame()).in(source);
        shmem_ctx_putmem_signal_nbi.call(
                channel.explicitHandle(), address, memory, source.dataSize(), signal, value, code, channel.worldPe(pe));
        if (!inPlace) {
            channel.keep(call);
        }
    }

    public static void put(
            Call call,
            NativeContext channel,
            long address,
            Region<?> source,
            long signal,
            long value,
            SignalOp op,
            int pe) {
        int code = op == SignalOp.SET ? SHMEM_SIGNAL_SET : SHMEM_SIGNAL_ADD;
        MemorySegment memory = call.in(source);
        int target = channel.worldPe(pe);
        if (channel.handle == DEFAULT_CONTEXT) {
            shmem_putmem_signal.call(address, memory, source.dataSize(), signal, value, code, target);
        } else {
            shmem_ctx_putmem_signal.call(
                    channel.handle, address, memory, source.dataSize(), signal, value, code, target);
        }
    }

    /** Updates a signal behind the put that has just been made. */
    public static void follow(NativeContext channel, long signal, long value, SignalOp op, int pe) {
        long context = channel.explicitHandle();
        pshmem_ctx_fence.call(context);
        if (op == SignalOp.SET) {
            pshmem_ctx_long_atomic_set.call(context, signal, value, channel.worldPe(pe));
        } else {
            pshmem_ctx_long_atomic_add.call(context, signal, value, channel.worldPe(pe));
        }
        channel.posted(pe);
    }

    public static long fetch(Heap heap, long signal) {
        heap.standard.read();
        return heap.abilities.putSignal()
                ? shmem_signal_fetch.call(signal)
                : shmem_long_atomic_fetch.call(signal, heap.myPe);
    }
}
