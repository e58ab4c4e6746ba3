package io.github.panampi.shmem;

import static io.github.panampi.shmem.internal.core.Native.enter;
import static io.github.panampi.shmem.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.atomic.CompareSwap;
import io.github.panampi.shmem.internal.atomic.FetchingAtomic;
import io.github.panampi.shmem.internal.atomic.NonblockingAtomic;
import io.github.panampi.shmem.internal.atomic.UpdatingAtomic;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.core.Progress;
import io.github.panampi.shmem.internal.heap.ArrayPlace;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_test;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_int_wait_until;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_test;
import io.github.panampi.shmem.raw.neutral.Calls.shmem_long_wait_until;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * A symmetric array of ints or longs, on which PEs can also count, set bits and wait.
 *
 * <p>Values are passed as longs. One that an array of ints cannot hold is refused. The methods that end in {@code Nbi}
 * put the old value in a buffer of one element, which is valid after the next quiet or barrier.
 *
 * @param <A> {@code int[]} or {@code long[]}
 */
public abstract sealed class SymIntegers<A> extends SymArray<A> permits SymInts, SymLongs {
    SymIntegers(ArrayPlace place, Element element, Type<A> type) {
        super(place, element, type);
    }

    @Override
    public abstract SymIntegers<A> slice(long from, long count);

    @Override
    public abstract SymIntegers<A> on(Context context);

    /** Adds one atomically ({@code shmem_atomic_inc}). */
    public final void inc(long index, int pe) {
        updating(UpdatingAtomic.INC, index, 0, pe);
    }

    /** Adds a value atomically ({@code shmem_atomic_add}). */
    public final void add(long index, long value, int pe) {
        updating(UpdatingAtomic.ADD, index, fitting(value), pe);
    }

    /** Applies {@code &=} atomically ({@code shmem_atomic_and}). */
    public final void and(long index, long value, int pe) {
        updating(UpdatingAtomic.AND, index, fitting(value), pe);
    }

    /** Applies {@code |=} atomically ({@code shmem_atomic_or}). */
    public final void or(long index, long value, int pe) {
        updating(UpdatingAtomic.OR, index, fitting(value), pe);
    }

    /** Applies {@code ^=} atomically ({@code shmem_atomic_xor}). */
    public final void xor(long index, long value, int pe) {
        updating(UpdatingAtomic.XOR, index, fitting(value), pe);
    }

    /** Reads an element atomically ({@code shmem_atomic_fetch_nbi}). */
    public final void fetchNbi(long index, Buf<A> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.FETCH, index, 0, pe);
    }

    /** Sets an element atomically ({@code shmem_atomic_swap_nbi}). */
    public final void swapNbi(long index, long value, Buf<A> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.SWAP, index, fitting(value), pe);
    }

    /** Adds one atomically ({@code shmem_atomic_fetch_inc_nbi}). */
    public final void fetchIncNbi(long index, Buf<A> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.FETCH_INC, index, 0, pe);
    }

    /** Adds a value atomically ({@code shmem_atomic_fetch_add_nbi}). */
    public final void fetchAddNbi(long index, long value, Buf<A> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.FETCH_ADD, index, fitting(value), pe);
    }

    /** Applies {@code &=} atomically ({@code shmem_atomic_fetch_and_nbi}). */
    public final void fetchAndNbi(long index, long value, Buf<A> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.FETCH_AND, index, fitting(value), pe);
    }

    /** Applies {@code |=} atomically ({@code shmem_atomic_fetch_or_nbi}). */
    public final void fetchOrNbi(long index, long value, Buf<A> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.FETCH_OR, index, fitting(value), pe);
    }

    /** Applies {@code ^=} atomically ({@code shmem_atomic_fetch_xor_nbi}). */
    public final void fetchXorNbi(long index, long value, Buf<A> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.FETCH_XOR, index, fitting(value), pe);
    }

    /** Sets an element atomically if it is as expected ({@code shmem_atomic_compare_swap_nbi}). */
    public final void compareSwapNbi(long index, long expected, long value, Buf<A> fetched, int pe) {
        try (Call call = enter()) {
            if (channel.heap.abilities.sandia()) {
                MemorySegment cell = cellOf(call.lastingFrame(), fetched);
                long context = channel.explicitHandle();
                NonblockingAtomic.compareSwap(
                        element,
                        context,
                        cell.address(),
                        at(call, index),
                        fitting(expected),
                        fitting(value),
                        channel.worldPe(pe));
                channel.posted(pe);
                channel.keep(call);
            } else {
                fill(call, cellOf(call, fetched), compareSwapBits(call, index, fitting(expected), fitting(value), pe));
            }
        }
    }

    /** Waits until one of this PE's elements meets a condition ({@code shmem_wait_until}). */
    public final void waitUntil(long index, Cmp cmp, long value) {
        try (Call call = enter()) {
            if (element == Element.LONG) {
                shmem_long_wait_until.call(at(call, index), cmp.code(), value);
            } else {
                shmem_int_wait_until.call(at(call, index), cmp.code(), (int) fitting(value));
            }
            // The data that the element announces may be read by plain loads.
            VarHandle.acquireFence();
        }
    }

    /** Tells whether one of this PE's elements meets a condition ({@code shmem_test}). It is safe to poll with. */
    public final boolean test(long index, Cmp cmp, long value) {
        try (Call call = enter()) {
            boolean met = testAt(at(call, index), cmp, fitting(value));
            VarHandle.acquireFence();
            if (!met) {
                Progress.make();
            }
            return met;
        }
    }

    /** Returns this PE's elements as a set to wait on, each to be compared with the same value. */
    public final WaitSet waitSet(Cmp cmp, long value) {
        return new WaitSet(this, cmp, new long[] {fitting(value)});
    }

    /** Returns this PE's elements as a set to wait on, each with a value of its own: C's {@code _vector} forms. */
    public final WaitSet waitSet(Cmp cmp, long[] values) {
        if (values.length != count()) {
            throw refuse("The " + this + " needs as many values to wait for, not " + values.length);
        }
        return new WaitSet(this, cmp, Arrays.stream(values).map(this::fitting).toArray());
    }

    final boolean testAt(long source, Cmp cmp, long value) {
        return element == Element.LONG
                ? shmem_long_test.call(source, cmp.code(), value) != 0
                : shmem_int_test.call(source, cmp.code(), (int) value) != 0;
    }

    final long compareSwapBits(long index, long expected, long value, int pe) {
        try (Call call = enter()) {
            return compareSwapBits(call, index, expected, value, pe);
        }
    }

    private long compareSwapBits(Call call, long index, long expected, long value, int pe) {
        long target = at(call, index);
        channel.read();
        return CompareSwap.apply(element, channel, target, expected, value, channel.worldPe(pe));
    }

    private long fitting(long value) {
        if (element == Element.INT && value != (int) value) {
            throw refuse(value + " does not fit an element of the " + this);
        }
        return value;
    }
}
