package io.github.panampi.shmem;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.shmem.internal.core.Element;
import io.github.panampi.shmem.internal.heap.ArrayPlace;
import java.lang.foreign.MemorySegment;

/**
 * A raw symmetric segment. It moves any {@link MemorySegment} through {@link Buf#bytes}, and a slice of it can be seen as
 * another type, such as one field of a struct for an atomic.
 */
public final class SymBytes extends SymArray<byte[]> {
    SymBytes(ArrayPlace place) {
        super(place, Element.BYTE, Type.BYTE);
    }

    @Override
    public SymBytes slice(long from, long count) {
        return new SymBytes(sliced(from, count));
    }

    @Override
    public SymBytes on(Context context) {
        return new SymBytes(joining(context));
    }

    /** Returns an element of a PE ({@code shmem_schar_g}). */
    public byte get(long index, int pe) {
        return (byte) getBits(index, pe);
    }

    /** Sets an element of a PE, which is sure to have it after the next quiet or barrier ({@code shmem_schar_p}). */
    public void put(long index, byte value, int pe) {
        putBits(index, value, pe);
    }

    /** Returns a view of these bytes as shorts. They must begin and end on such an element's boundary. */
    public SymShorts asShorts() {
        return new SymShorts(retyped(Element.SHORT));
    }

    /** Returns a view of these bytes as chars. They must begin and end on such an element's boundary. */
    public SymChars asChars() {
        return new SymChars(retyped(Element.CHAR));
    }

    /** Returns a view of these bytes as ints. They must begin and end on such an element's boundary. */
    public SymInts asInts() {
        return new SymInts(retyped(Element.INT));
    }

    /** Returns a view of these bytes as longs. They must begin and end on such an element's boundary. */
    public SymLongs asLongs() {
        return new SymLongs(retyped(Element.LONG));
    }

    /** Returns a view of these bytes as floats. They must begin and end on such an element's boundary. */
    public SymFloats asFloats() {
        return new SymFloats(retyped(Element.FLOAT));
    }

    /** Returns a view of these bytes as doubles. They must begin and end on such an element's boundary. */
    public SymDoubles asDoubles() {
        return new SymDoubles(retyped(Element.DOUBLE));
    }
}
