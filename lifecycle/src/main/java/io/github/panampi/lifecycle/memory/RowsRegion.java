package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Arrays;

/**
 * A region over the rows of a two-dimensional array, one after another. It looks each row up when it copies, so that it
 * follows a program that swaps or replaces rows.
 */
public final class RowsRegion<A> extends FlatRegion<A> {
    private final A[] rows;
    /** The byte at which each row starts, and at which the last one ends. */
    private final long[] starts;

    private final long start;

    private RowsRegion(Type<A> type, A[] rows, long[] starts, long start, long count) {
        super(type, count, false, null);
        this.rows = rows;
        this.starts = starts;
        this.start = start;
    }

    /** Covers all rows, which are arrays of a primitive type. */
    public static <A> Buf<A> over(A[] rows, Type<A> type) {
        long[] starts = new long[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            starts[i + 1] = starts[i] + length(rows, i) * type.dataSize();
        }
        return new RowsRegion<>(type, rows, starts, 0, starts[rows.length] / type.dataSize());
    }

    private static int length(Object[] rows, int index) {
        if (rows[index] == null) {
            throw new IllegalArgumentException("Row " + index + " of the "
                    + rows.getClass().getSimpleName() + " is null: a buffer needs every row");
        }
        return Array.getLength(rows[index]);
    }

    @Override
    void read(long offset, long address, long bytes) {
        copy(start + offset, address, bytes, false);
    }

    @Override
    void write(long offset, long address, long bytes) {
        copy(start + offset, address, bytes, true);
    }

    private void copy(long from, long address, long bytes, boolean back) {
        long done = 0;
        for (int i = rowAt(from); done < bytes; i++) {
            A row = row(i);
            long offset = from + done - starts[i];
            long part = Math.min(bytes - done, starts[i + 1] - starts[i] - offset);
            if (back && !ArrayCopy.fromNative(row, offset, address + done, part)) {
                ((FlatRegion<A>) ofArray(row)).write(offset, address + done, part);
            } else if (!back && !ArrayCopy.toNative(row, offset, address + done, part)) {
                ((FlatRegion<A>) ofArray(row)).read(offset, address + done, part);
            }
            done += part;
        }
    }

    /** Returns the row that holds a byte, or an empty row just before it. */
    private int rowAt(long offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found >= 0 ? found : -found - 2;
    }

    private A row(int index) {
        long bytes = starts[index + 1] - starts[index];
        if (length(rows, index) * extent != bytes) {
            throw new IllegalArgumentException("Row " + index + " had " + bytes / extent
                    + " elements when its buffer was made, and now has " + length(rows, index) + ": make a new buffer");
        }
        return rows[index];
    }

    @Override
    void checkAccess() {
        for (int i = rowAt(start); starts[i] < start + byteSize(); i++) {
            row(i);
        }
    }

    /** Rows that another buffer reaches in another way do no harm, since these are always copied. */
    @Override
    Object backing() {
        return rows;
    }

    @Override
    long start() {
        return start;
    }

    @Override
    Buf<A> sliceWithin(long from, long count) {
        return new RowsRegion<>(type(), rows, starts, start + from * extent, count);
    }

    @Override
    public MemorySegment segment() {
        throw new UnsupportedOperationException("A two-dimensional array has no memory segment");
    }
}
