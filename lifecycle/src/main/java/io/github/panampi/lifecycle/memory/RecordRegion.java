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
        form.loops.pack(array, index(offset), (int) (bytes / itemSize()), address);
    }

    @Override
    public void copyWholeTo(long address) {
        if (!form.loops.pack(array, from, (int) count(), address)) {
            checkFilled();
        }
    }

    @Override
    void write(long offset, long address, long bytes) {
        form.loops.unpack(address, array, index(offset), (int) (bytes / itemSize()));
    }

    @Override
    void checkFilled(long offset, long bytes) {
        int index = form.loops.firstIncomplete(array, index(offset), index(offset + bytes));
        if (index >= 0) {
            throw new IllegalArgumentException(
                    array[index] == null
                            ? "Cannot send " + this + ": the element at index " + index + " is null"
                            : "The record at index " + index + " holds a null: " + array[index]);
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
    Object backing() {
        return array;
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
