package io.github.panampi.shmem;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.atomic.FetchingAtomic;
import io.github.panampi.shmem.internal.atomic.UpdatingAtomic;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.ArrayPlace;

/** A symmetric array of floats. */
public final class SymFloats extends SymArray<float[]> {
    SymFloats(ArrayPlace place) {
        super(place, Element.FLOAT, Type.FLOAT);
    }

    @Override
    public SymFloats slice(long from, long count) {
        return new SymFloats(sliced(from, count));
    }

    @Override
    public SymFloats on(Context context) {
        return new SymFloats(joining(context));
    }

    /** Returns an element of a PE ({@code shmem_float_g}). */
    public float get(long index, int pe) {
        return Float.intBitsToFloat((int) getBits(index, pe));
    }

    /** Sets an element of a PE, which is sure to have it after the next quiet or barrier ({@code shmem_float_p}). */
    public void put(long index, float value, int pe) {
        putBits(index, Float.floatToRawIntBits(value), pe);
    }

    /** Reads an element atomically ({@code shmem_int_atomic_fetch}). */
    public float fetch(long index, int pe) {
        return Float.intBitsToFloat((int) fetching(FetchingAtomic.FETCH, index, 0, pe));
    }

    /** Sets an element atomically ({@code shmem_int_atomic_set}). */
    public void set(long index, float value, int pe) {
        updating(UpdatingAtomic.SET, index, Float.floatToRawIntBits(value), pe);
    }

    /** Sets an element atomically, and returns the old value ({@code shmem_int_atomic_swap}). */
    public float swap(long index, float value, int pe) {
        return Float.intBitsToFloat((int) fetching(FetchingAtomic.SWAP, index, Float.floatToRawIntBits(value), pe));
    }

    /** As {@link #fetch}, into a buffer of one element that is valid after the next quiet. */
    public void fetchNbi(long index, Buf<float[]> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.FETCH, index, 0, pe);
    }

    /** As {@link #swap}, with the old value in a buffer of one element that is valid after the next quiet. */
    public void swapNbi(long index, float value, Buf<float[]> fetched, int pe) {
        fetchingInto(fetched, FetchingAtomic.SWAP, index, Float.floatToRawIntBits(value), pe);
    }
}
