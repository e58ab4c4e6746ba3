package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A region over a segment: native memory, a numeric array or an NIO buffer. */
public final class SegmentRegion<A> extends FlatRegion<A> {
    /** The most bytes in a region that has a {@link #keeper}. */
    private static final int LONGEST_KEPT = 2048;

    private final MemorySegment segment;
    private final ByteOrder order;
    /** The array behind the segment, where its bytes can be copied as they are. */
    private final @Nullable Object array;

    private final long start;
    private final boolean simple;

    private final long keeper;

    private SegmentRegion(
            MemorySegment segment, Type<A> type, long count, ByteOrder order, boolean direct, boolean zeroCopy) {
        super(type, count, segment.isReadOnly(), direct ? segment : null);
        this.segment = segment;
        this.order = order;
        this.array = order == ByteOrder.nativeOrder() && itemSize() == extent
                ? segment.heapBase().orElse(null)
                : null;
        this.start = segment.address();
        this.inArray = ArraySlice.of(array, start, dataSize(), type.layout().byteAlignment(), zeroCopy);
        this.simple = type.isPrimitive()
                && (direct ? count <= Integer.MAX_VALUE : array != null && dataSize() <= LaneMemory.SHORT_ARRAY);
        this.keeper =
                !simple || !lasting || readOnly || dataSize() > LONGEST_KEPT ? 0 : owner == null ? -1 : owner.number;
    }

    /** Returns a region whose elements are stored in the given byte order. */
    public static <A> Buf<A> of(MemorySegment segment, Type<A> type, ByteOrder order) {
        long size = type.layout().byteSize();
        if (segment.byteSize() % size != 0) {
            throw new IllegalArgumentException("A segment of " + segment.byteSize()
                    + " bytes does not hold a whole number of " + type + " elements of " + size + " bytes");
        }
        // C may assume that elements are aligned and in the machine's order; other memory goes through a copy.
        boolean direct = segment.isNative()
                && order == ByteOrder.nativeOrder()
                && segment.address() % type.layout().byteAlignment() == 0;
        return new SegmentRegion<>(segment, type, segment.byteSize() / size, order, direct, false);
    }

    /** Tells whether these are numbers that an int can count, in native memory or in a short array. */
    public boolean simple() {
        return simple;
    }

    /**
     * Returns a number that is the same for all short, simple, writable regions of one scope, or of the global arena, and 0 for
     * any other. An operation that holds one such region holds them all.
     */
    public long keeper() {
        return keeper;
    }

    /** Returns the address of a region that has a {@link #keeper}. */
    public long address() {
        return start;
    }

    /** Tells whether this is in a writable array, or has a {@link #keeper}. */
    public boolean inArrayOrKeepable() {
        return array != null || keeper != 0;
    }

    /** Keeps the memory of the region's scope, if it has one, until {@link #letGo}. */
    public void keep() {
        ScopeMemory scope = owner;
        if (scope != null) {
            scope.holdOpen();
        }
    }

    /** Ends a {@link #keep}. */
    public void letGo() {
        ScopeMemory scope = owner;
        if (scope != null) {
            scope.letGo();
        }
    }

    /** Overwrites the start of the region with so many bytes at an address, or with as many as fit. */
    public void deliver(long source, long bytes) {
        write(0, source, Math.min(bytes, dataSize()));
    }

    /** Tells whether both regions are simple, alike in type and count, and share no byte. */
    @SuppressWarnings("ReferenceEquality") // There is one instance of each primitive type.
    public boolean simpleTwinOf(SegmentRegion<?> other) {
        return simpleAndApartFrom(other) && type() == other.type() && count() == other.count();
    }

    /** Tells whether both regions are simple, and share no byte. */
    @SuppressWarnings("ReferenceEquality") // Only the very same array can overlap.
    public boolean simpleAndApartFrom(SegmentRegion<?> other) {
        return simple && other.simple && (array != other.array || !meets(other));
    }

    @Override
    void read(long offset, long address, long bytes) {
        if (ArrayCopy.toNative(array, start + offset, address, bytes)) {
            return;
        }
        if (bytes == Long.BYTES && unchecked != null) {
            // For one word, setting a copy up costs more than the copy.
            Mem.putLong(address, segment.get(JAVA_LONG_UNALIGNED, offset));
        } else if (order != ByteOrder.nativeOrder()) {
            swap(segment, offset, Mem.ALL, address, bytes);
        } else if (itemSize() == extent) {
            MemorySegment.copy(segment, offset, Mem.ALL, address, bytes);
        } else {
            Layouts.fields(type()).pack(segment, offset, extent, bytes / itemSize(), address);
        }
    }

    @Override
    void write(long offset, long address, long bytes) {
        if (ArrayCopy.fromNative(array, start + offset, address, bytes)) {
            return;
        }
        if (bytes == Long.BYTES && unchecked != null) {
            segment.set(JAVA_LONG_UNALIGNED, offset, Mem.getLong(address));
        } else if (order != ByteOrder.nativeOrder()) {
            swap(Mem.ALL, address, segment, offset, bytes);
        } else if (itemSize() == extent) {
            MemorySegment.copy(Mem.ALL, address, segment, offset, bytes);
        } else {
            // A layout's padding may cover fields that the program keeps to itself.
            Layouts.fields(type()).unpack(address, segment, offset, extent, bytes / itemSize());
        }
    }

    @Override
    void read(long offset, long stride, long count, long address, long bytes) {
        if (array instanceof double[] values && bytes == Double.BYTES && ((start + offset) | stride) % bytes == 0) {
            Strides.gather(values, (int) ((start + offset) / bytes), (int) (stride / bytes), address, (int) count);
        } else if (order == ByteOrder.nativeOrder() && itemSize() == extent) {
            Strides.gather(segment, offset, stride, address, bytes, count, bytes);
        } else {
            super.read(offset, stride, count, address, bytes);
        }
    }

    @Override
    void write(long offset, long stride, long count, long address, long bytes) {
        if (array instanceof double[] values && bytes == Double.BYTES && ((start + offset) | stride) % bytes == 0) {
            Strides.scatter(address, values, (int) ((start + offset) / bytes), (int) (stride / bytes), (int) count);
        } else if (order == ByteOrder.nativeOrder() && itemSize() == extent) {
            Strides.scatter(address, bytes, segment, offset, stride, count, bytes);
        } else {
            super.write(offset, stride, count, address, bytes);
        }
    }

    private void swap(MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
        ValueLayout element = (ValueLayout) type().layout().withByteAlignment(1);
        MemorySegment.copy(
                from, element, fromOffset, to, element.withOrder(order), toOffset, bytes / element.byteSize());
    }

    /** A read-only view hides its array, and is always copied. So it stands for memory of its own. */
    @Override
    @Nullable
    Object backing() {
        return array != null || segment.isNative() ? array : segment.heapBase().orElse(segment);
    }

    @Override
    long start() {
        return start;
    }

    @Override
    void checkAccess() {
        if (array == null) {
            checkAccess(segment);
        }
    }

    @Override
    Buf<A> sliceWithin(long from, long count) {
        long size = type().layout().byteSize();
        Buf<A> slice = of(segment.asSlice(from * size, count * size), type(), order);
        return vouchedFor || (inArray != null && inArray.zeroCopy) ? slice.zeroCopy() : slice;
    }

    @Override
    public Buf<A> zeroCopy() {
        if (direct != null && !lasting) {
            SegmentRegion<A> view = new SegmentRegion<>(segment, type(), count(), order, true, false);
            view.vouch();
            return view;
        }
        boolean asCWouldHaveIt =
                order == ByteOrder.nativeOrder() && start % type().layout().byteAlignment() == 0;
        return segment.isNative() || !asCWouldHaveIt
                ? super.zeroCopy()
                : new SegmentRegion<>(segment, type(), count(), order, false, true);
    }

    @Override
    public MemorySegment segment() {
        return segment;
    }
}
