package io.github.panampi.shmem;

import static io.github.panampi.shmem.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.atomic.FetchingAtomic;
import io.github.panampi.shmem.internal.atomic.UpdatingAtomic;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.ArrayPlace;
import io.github.panampi.shmem.internal.rma.SameHostPath;
import io.github.panampi.shmem.internal.rma.Signals;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_long_wait_until;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_wait_until;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_signal_wait_until;
import io.github.panampi.shmem.raw.neutral.Prompt;
import java.lang.invoke.VarHandle;

/** A symmetric array of longs. Its elements also serve as the signals of {@link #putSignal}. */
public final class SymLongs extends SymIntegers<long[]> {
    SymLongs(ArrayPlace place) {
        super(place, Element.LONG, Type.LONG);
    }

    @Override
    public SymLongs slice(long from, long count) {
        return new SymLongs(sliced(from, count));
    }

    @Override
    public SymLongs on(Context context) {
        return new SymLongs(joining(context));
    }

    /** Returns an element of a PE ({@code shmem_long_g}). */
    public long get(long index, int pe) {
        return getBits(index, pe);
    }

    /** Sets an element of a PE, which is sure to have it after the next quiet or barrier ({@code shmem_long_p}). */
    public void put(long index, long value, int pe) {
        putBits(index, value, pe);
    }

    /** Reads an element atomically ({@code shmem_long_atomic_fetch}). */
    public long fetch(long index, int pe) {
        return fetching(FetchingAtomic.FETCH, index, 0, pe);
    }

    /** Sets an element atomically ({@code shmem_long_atomic_set}). */
    public void set(long index, long value, int pe) {
        updating(UpdatingAtomic.SET, index, value, pe);
    }

    /** Sets an element atomically, and returns the old value ({@code shmem_long_atomic_swap}). */
    public long swap(long index, long value, int pe) {
        return fetching(FetchingAtomic.SWAP, index, value, pe);
    }

    /** Sets an element if it is as expected, and returns the old value ({@code shmem_long_atomic_compare_swap}). */
    public long compareSwap(long index, long expected, long value, int pe) {
        return compareSwapBits(index, expected, value, pe);
    }

    /** Adds one, and returns the old value ({@code shmem_long_atomic_fetch_inc}). */
    public long fetchInc(long index, int pe) {
        return fetching(FetchingAtomic.FETCH_INC, index, 0, pe);
    }

    /** Adds a value, and returns the old value ({@code shmem_long_atomic_fetch_add}). */
    public long fetchAdd(long index, long value, int pe) {
        if (Long.compareUnsigned(index, atomicCount) >= 0 || !SameHostPath.enterToRead(ticket, pe)) {
            return fetching(FetchingAtomic.FETCH_ADD, index, value, pe);
        }
        try {
            return Prompt.fetchAdd(address + index * Long.BYTES, value, pe);
        } finally {
            SameHostPath.leave();
        }
    }

    /** Applies {@code &=}, and returns the old value ({@code shmem_long_atomic_fetch_and}). */
    public long fetchAnd(long index, long value, int pe) {
        return fetching(FetchingAtomic.FETCH_AND, index, value, pe);
    }

    /** Applies {@code |=}, and returns the old value ({@code shmem_long_atomic_fetch_or}). */
    public long fetchOr(long index, long value, int pe) {
        return fetching(FetchingAtomic.FETCH_OR, index, value, pe);
    }

    /** Applies {@code ^=}, and returns the old value ({@code shmem_long_atomic_fetch_xor}). */
    public long fetchXor(long index, long value, int pe) {
        return fetching(FetchingAtomic.FETCH_XOR, index, value, pe);
    }

    /** Reads one of this PE's signals atomically ({@code shmem_signal_fetch}). */
    public long signalFetch(long index) {
        try (Call call = enter()) {
            return Signals.fetch(channel.heap, at(call, index));
        }
    }

    /**
     * Waits until one of this PE's signals meets a condition ({@code shmem_signal_wait_until}).
     *
     * @return the value that met it
     */
    public long signalWaitUntil(long index, Cmp cmp, long value) {
        try (Call call = enter()) {
            long signal = at(call, index);
            // The library orders signals as unsigned numbers.
            if (channel.heap.abilities.sandia() && (cmp == Cmp.EQ || cmp == Cmp.NE)) {
                shmem_signal_wait_until.call(signal, cmp.code(), value);
            } else {
                shmem_long_wait_until.call(signal, cmp.code(), value);
            }
            for (; ; ) {
                long seen = Mem.getLong(signal);
                // A later signal than the one that ended the wait must bring its data too.
                VarHandle.acquireFence();
                if (cmp.holds(seen, value)) {
                    return seen;
                }
                pshmem_long_wait_until.call(signal, cmp.code(), value);
            }
        }
    }
}
