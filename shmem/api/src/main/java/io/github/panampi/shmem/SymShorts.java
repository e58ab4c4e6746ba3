package io.github.panampi.shmem;

import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.ArrayPlace;

/** A symmetric array of shorts. */
public final class SymShorts extends SymArray<short[]> {
    SymShorts(ArrayPlace place) {
        super(place, Element.SHORT, Type.SHORT);
    }

    @Override
    public SymShorts slice(long from, long count) {
        return new SymShorts(sliced(from, count));
    }

    @Override
    public SymShorts on(Context context) {
        return new SymShorts(joining(context));
    }

    /** Returns an element of a PE ({@code shmem_short_g}). */
    public short get(long index, int pe) {
        return (short) getBits(index, pe);
    }

    /** Sets an element of a PE, which is sure to have it after the next quiet or barrier ({@code shmem_short_p}). */
    public void put(long index, short value, int pe) {
        putBits(index, value, pe);
    }
}
