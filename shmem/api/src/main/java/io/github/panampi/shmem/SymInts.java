package io.github.panampi.shmem;

import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.atomic.FetchingAtomic;
import io.github.panampi.shmem.internal.atomic.UpdatingAtomic;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.ArrayPlace;

/** A symmetric array of ints. */
public final class SymInts extends SymIntegers<int[]> {
    SymInts(ArrayPlace place) {
        super(place, Element.INT, Type.INT);
    }

    @Override
    public SymInts slice(long from, long count) {
        return new SymInts(sliced(from, count));
    }

    @Override
    public SymInts on(Context context) {
        return new SymInts(joining(context));
    }

    /** Returns an element of a PE ({@code shmem_int_g}). */
    public int get(long index, int pe) {
        return (int) getBits(index, pe);
    }

    /** Sets an element of a PE, which is sure to have it after the next quiet or barrier ({@code shmem_int_p}). */
    public void put(long index, int value, int pe) {
        putBits(index, value, pe);
    }

    /** Reads an element atomically ({@code shmem_int_atomic_fetch}). */
    public int fetch(long index, int pe) {
        return (int) fetching(FetchingAtomic.FETCH, index, 0, pe);
    }

    /** Sets an element atomically ({@code shmem_int_atomic_set}). */
    public void set(long index, int value, int pe) {
        updating(UpdatingAtomic.SET, index, value, pe);
    }

    /** Sets an element atomically, and returns the old value ({@code shmem_int_atomic_swap}). */
    public int swap(long index, int value, int pe) {
        return (int) fetching(FetchingAtomic.SWAP, index, value, pe);
    }

    /** Sets an element if it is as expected, and returns the old value ({@code shmem_int_atomic_compare_swap}). */
    public int compareSwap(long index, int expected, int value, int pe) {
        return (int) compareSwapBits(index, expected, value, pe);
    }

    /** Adds one, and returns the old value ({@code shmem_int_atomic_fetch_inc}). */
    public int fetchInc(long index, int pe) {
        return (int) fetching(FetchingAtomic.FETCH_INC, index, 0, pe);
    }

    /** Adds a value, and returns the old value ({@code shmem_int_atomic_fetch_add}). */
    public int fetchAdd(long index, int value, int pe) {
        return (int) fetching(FetchingAtomic.FETCH_ADD, index, value, pe);
    }

    /** Applies {@code &=}, and returns the old value ({@code shmem_int_atomic_fetch_and}). */
    public int fetchAnd(long index, int value, int pe) {
        return (int) fetching(FetchingAtomic.FETCH_AND, index, value, pe);
    }

    /** Applies {@code |=}, and returns the old value ({@code shmem_int_atomic_fetch_or}). */
    public int fetchOr(long index, int value, int pe) {
        return (int) fetching(FetchingAtomic.FETCH_OR, index, value, pe);
    }

    /** Applies {@code ^=}, and returns the old value ({@code shmem_int_atomic_fetch_xor}). */
    public int fetchXor(long index, int value, int pe) {
        return (int) fetching(FetchingAtomic.FETCH_XOR, index, value, pe);
    }
}
