package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;

/** A region over an array of records, which native code sees as an array of structs. */
public final class RecordRegion<R extends Record> extends FlatRegion<R[]> {
    private final R[] array;
    private final int from;
    private final RecordForm form;

    private RecordRegion(Type<R[]> type, R[] array, int from, int count) {
        super(type, count, false, null);
        this.array = array;
        this.from = from;
        this.form = RecordForm.of(array.getClass().componentType());
    }

    /** Covers a whole array. */
    @SuppressWarnings("unchecked") // The components of an R[] are of class R.
    public static <R extends Record> Buf<R[]> over(R[] array) {
        return new RecordRegion<>(Type.of((Class<R>) array.getClass().componentType()), array, 0, array.length);
    }

    @Override
    void read(long offset, long address, long bytes) {
        long size = itemSize();
        int index = index(offset);
        for (long done = 0; done + size <= bytes; done += size, index++) {
            R value = array[index];
            if (value != null && form.complete(value)) {
                form.write(address + done, value);
            } else {
                // A slot that waits for its record must not carry an earlier message's bytes.
                Mem.ALL.asSlice(address + done, size).fill((byte) 0);
            }
        }
    }

    @Override
    void write(long offset, long address, long bytes) {
        Record[] records = array;
        long size = itemSize();
        int index = index(offset);
        for (long done = 0; done + size <= bytes; done += size) {
            records[index++] = form.read(address + done);
        }
    }

    @Override
    void checkFilled(long offset, long bytes) {
        for (int index = index(offset), end = index(offset + bytes); index < end; index++) {
            if (array[index] == null) {
                throw new IllegalArgumentException(
                        "Cannot send " + this + ": the element at index " + index + " is null");
            }
            if (!form.complete(array[index])) {
                throw new IllegalArgumentException("The record at index " + index + " holds a null: " + array[index]);
            }
        }
    }

    private int index(long offset) {
        return from + (int) (offset / extent);
    }

    @Override
    long start() {
        return from * extent;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only the very same array can overlap.
    public boolean overlaps(Region<?> other) {
        return other instanceof RecordRegion<?> that
                ? array == that.array && meets(that)
                : other instanceof ShapedRegion<?> && other.overlaps(this);
    }

    @Override
    void checkAccess() {}

    @Override
    Buf<R[]> sliceWithin(long start, long count) {
        return new RecordRegion<>(type(), array, from + (int) start, (int) count);
    }

    @Override
    public MemorySegment segment() {
        throw new UnsupportedOperationException("An array of records has no memory segment");
    }
}
