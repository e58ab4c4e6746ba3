package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A region whose items are its elements, side by side. Offsets count bytes as C would lay the elements out. */
abstract class FlatRegion<A> extends Region<A> {
    /** The bytes from one element to the next, with its padding. */
    final long extent;

    FlatRegion(Type<A> type, long count, boolean readOnly, @Nullable MemorySegment direct) {
        this(type, count, readOnly, direct, direct == null ? null : ScopeMemory.of(direct));
    }

    FlatRegion(
            Type<A> type, long count, boolean readOnly, @Nullable MemorySegment direct, @Nullable ScopeMemory owner) {
        super(type, count, type.dataSize(), readOnly, direct, owner, null);
        extent = type.layout().byteSize();
    }

    /** Copies so many bytes of data, from the element at an offset on, to native memory. */
    abstract void read(long offset, long address, long bytes);

    /** Overwrites so many bytes of data, from the element at an offset on, from native memory. */
    abstract void write(long offset, long address, long bytes);

    /** Does {@link #read} for {@code count} evenly spaced runs. */
    void read(long offset, long stride, long count, long address, long bytes) {
        for (long i = 0; i < count; i++) {
            read(offset + i * stride, address + i * bytes, bytes);
        }
    }

    /** Does {@link #write} for {@code count} evenly spaced runs. */
    void write(long offset, long stride, long count, long address, long bytes) {
        for (long i = 0; i < count; i++) {
            write(offset + i * stride, address + i * bytes, bytes);
        }
    }

    /** Throws if one of some elements is missing, as a record may be. */
    void checkFilled(long offset, long bytes) {}

    /** Throws unless this thread may use the segment behind this region now. */
    final void checkAccess(MemorySegment segment) {
        if (!segment.scope().isAlive()) {
            throw new IllegalStateException("The arena of this buffer is closed: " + this);
        }
        if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw new WrongThreadException("This buffer is confined to another thread: " + this);
        }
    }

    /** Returns where the region starts in its array, or in the address space. */
    abstract long start();

    @Override
    public final void copyTo(long address, long bytes) {
        read(0, address, bytes);
    }

    @Override
    public final void copyFrom(long address, long bytes) {
        write(0, address, bytes);
    }

    @Override
    final void checkFilled() {
        checkFilled(0, byteSize());
    }

    @Override
    public final Region<A> elements() {
        return this;
    }

    @Override
    public final long byteSize() {
        return count() * extent;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only the very same array can overlap.
    public final boolean overlaps(Region<?> other) {
        return other instanceof FlatRegion<?> that ? meets(that) && backing() == that.backing() : super.overlaps(other);
    }

    @Override
    final void stretches(boolean exactly, Shape.Visitor visitor) {
        visitor.accept(start(), byteSize());
    }

    /** Tells whether two regions of the same array share a byte. */
    final boolean meets(FlatRegion<?> other) {
        return Math.max(start(), other.start()) < Math.min(start() + byteSize(), other.start() + other.byteSize());
    }
}
