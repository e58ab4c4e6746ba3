package io.github.panampi.shmem;

import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.ArrayPlace;

/** A symmetric array of chars. */
public final class SymChars extends SymArray<char[]> {
    SymChars(ArrayPlace place) {
        super(place, Element.CHAR, Type.CHAR);
    }

    @Override
    public SymChars slice(long from, long count) {
        return new SymChars(sliced(from, count));
    }

    @Override
    public SymChars on(Context context) {
        return new SymChars(joining(context));
    }

    /** Returns an element of a PE ({@code shmem_short_g}). */
    public char get(long index, int pe) {
        return (char) getBits(index, pe);
    }

    /** Sets an element of a PE, which is sure to have it after the next quiet or barrier ({@code shmem_short_p}). */
    public void put(long index, char value, int pe) {
        putBits(index, value, pe);
    }
}
