package io.github.panampi.shmem;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.atomic.FetchingAtomic;
import io.github.panampi.shmem.internal.atomic.UpdatingAtomic;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.ArrayPlace;

/** A symmetric array of doubles. */
public final class SymDoubles extends SymArray<double[]> {
    SymDoubles(ArrayPlace place) {
        super(place, Element.DOUBLE, Type.DOUBLE);
    }

    @Override
    public SymDoubles slice(long from, long count) {
        return new SymDoubles(sliced(from, count));
    }

    @Override
    public SymDoubles on(Context context) {
        return new SymDoubles(joining(context));
    }

    /** Returns an element of a PE ({@code shmem_double_g}). */
    public double get(long index, int pe) {
        return Double.longBitsToDouble(getBits(index, pe));
    }

    /** Sets an element of a PE, which is sure to have it after the next quiet or barrier ({@code shmem_double_p}). */
    public void put(long index, double value, int pe) {
        putBits(index, Double.doubleToRawLongBits(value), pe);
    }

    /** Reads an element atomically ({@code shmem_long_atomic_fetch}). */
    public double fetch(long index, int pe) {
        return Double.longBitsToDouble(fetching(FetchingAtomic.FETCH, index, 0, pe));
    }

    /** Sets an element atomically ({@code shmem_long_atomic_set}). */
    public void set(long index, double value, int pe) {
        updating(UpdatingAtomic.SET, index, Double.doubleToRawLongBits(value), pe);
    }

    /** Sets an element atomically, and returns the old value ({@code shmem_long_atomic_swap}). */
    public double swap(long index, double value, int pe) {
        return Double.longBitsToDouble(fetching(FetchingAtomic.SWAP, index, Double.doubleToRawLongBits(value), pe));
    }

    /** As {@link #fetch}, into a buffer of one element that is valid after the next quiet. */
    public void fetchNbi(long index, Buf<double[]> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.FETCH, index, 0, pe);
    }

    /** As {@link #swap}, with the old value in a buffer of one element that is valid after the next quiet. */
    public void swapNbi(long index, double value, Buf<double[]> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.SWAP, index, Double.doubleToRawLongBits(value), pe);
    }
}
