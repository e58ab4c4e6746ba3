package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;

/** A region over a {@code boolean[]}, the one primitive array that has no segment. */
public final class BooleanRegion extends FlatRegion<boolean[]> {
    private final boolean[] array;
    private final int from;

    /** Covers {@code count} elements from index {@code from}. */
    public BooleanRegion(boolean[] array, int from, int count) {
        super(Type.BOOLEAN, count, false, null);
        this.array = array;
        this.from = from;
    }

    @Override
    void read(long offset, long address, long bytes) {
        int first = from + (int) offset;
        for (int i = 0; i < bytes; i++) {
            Mem.putByte(address + i, array[first + i] ? (byte) 1 : 0);
        }
    }

    @Override
    void write(long offset, long address, long bytes) {
        int first = from + (int) offset;
        for (int i = 0; i < bytes; i++) {
            array[first + i] = Mem.getByte(address + i) != 0;
        }
    }

    @Override
    Object backing() {
        return array;
    }

    @Override
    long start() {
        return from;
    }

    @Override
    void checkAccess() {}

    @Override
    Buf<boolean[]> sliceWithin(long start, long count) {
        return new BooleanRegion(array, from + (int) start, (int) count);
    }

    @Override
    public MemorySegment segment() {
        throw new UnsupportedOperationException("A boolean[] has no memory segment");
    }
}
