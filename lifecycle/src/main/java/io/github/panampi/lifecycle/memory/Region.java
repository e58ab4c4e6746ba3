package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is behind every {@link Buf}: whether native code may use its memory in place, and else how to copy it. */
public abstract non-sealed class Region<A> implements Buf<A> {
    /** The memory, if native code can use it as it is. */
    final @Nullable MemorySegment direct;
    /** The scope that keeps the memory while an operation is in flight. */
    final @Nullable ScopeMemory owner;
    /** Whether the memory cannot be freed under an operation in flight. */
    final boolean lasting;

    private final Type<A> type;
    private final long count;
    private final long byteSize;
    private final boolean readOnly;

    Region(Type<A> type, long count, long byteSize, boolean readOnly, @Nullable MemorySegment direct) {
        this.type = type;
        this.count = count;
        this.byteSize = byteSize;
        this.readOnly = readOnly;
        this.direct = direct;
        this.owner = direct == null ? null : ScopeMemory.of(direct);
        this.lasting = direct != null && (owner != null || direct.scope().equals(Mem.ALL.scope()));
    }

    /** Returns the region behind a buffer. */
    public static <A> Region<A> of(Buf<A> buf) {
        return (Region<A>) Objects.requireNonNull(buf, "buffer");
    }

    /** Returns a view of an array of any element type. */
    @SuppressWarnings("unchecked") // Each factory returns a buffer of the array type that it was given.
    public static <A> Buf<A> ofArray(A array) {
        return (Buf<A>)
                switch (array) {
                    case byte[] a -> Buf.of(a);
                    case boolean[] a -> Buf.of(a);
                    case char[] a -> Buf.of(a);
                    case short[] a -> Buf.of(a);
                    case int[] a -> Buf.of(a);
                    case long[] a -> Buf.of(a);
                    case float[] a -> Buf.of(a);
                    case double[] a -> Buf.of(a);
                    default ->
                        throw new IllegalArgumentException(
                                array.getClass().getSimpleName() + " is not an array of a primitive type");
                };
    }

    /** Copies the first bytes of this region to native memory. */
    public abstract void copyTo(long address, long bytes);

    /** Overwrites the first bytes of this region from native memory. */
    public abstract void copyFrom(long address, long bytes);

    /** Tells whether two regions share a byte. */
    public abstract boolean overlaps(Region<?> other);

    /** Throws unless this thread may use the memory now. */
    abstract void checkAccess();

    abstract Buf<A> sliceWithin(long from, long count);

    final void checkWritable() {
        if (readOnly) {
            throw new IllegalArgumentException("Cannot receive into a read-only buffer: " + this);
        }
    }

    @Override
    public final Type<A> type() {
        return type;
    }

    @Override
    public final long count() {
        return count;
    }

    @Override
    public final long byteSize() {
        return byteSize;
    }

    @Override
    public final Buf<A> slice(long from, long count) {
        Objects.checkFromIndexSize(from, count, this.count);
        return sliceWithin(from, count);
    }

    @Override
    public final A toArray() {
        A array = type.newArray(count);
        Block block = Pool.take(byteSize);
        try {
            copyTo(block.address, byteSize);
            of(ofArray(array)).copyFrom(block.address, byteSize);
        } finally {
            Pool.give(block);
        }
        return array;
    }

    @Override
    public String toString() {
        return type + "[" + count + "]";
    }
}
