package io.github.panampi.lifecycle.memory;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is behind every {@link Buf}: whether native code may use its memory in place, and else how to copy it.
 *
 * <p>Native code only ever gets a buffer's values side by side, in the order in which they travel. Memory that has gaps or
 * padding is packed into that form in Java, since every MPI library misplaces some derived datatypes.
 */
public abstract non-sealed class Region<A> implements Buf<A> {
    /** The memory, if it is native, aligned and in one piece. It may still hold padding. */
    final @Nullable MemorySegment direct;
    /** The scope that keeps the memory while an operation is in flight. */
    final @Nullable ScopeMemory owner;
    /**
     * The memory to pass in place, or null if it must be copied. That of a scope lacks the scope's lifetime, so it is for a
     * call that holds or has borrowed it.
     */
    final @Nullable MemorySegment unchecked;
    /** Whether the memory cannot be freed under an operation in flight. */
    boolean lasting;
    /** Whether it is lasting only on the program's word, so that an operation must at least keep it reachable. */
    boolean vouchedFor;

    final boolean readOnly;
    /** The values, if they can be passed in place in a Java array. Set once, on a region that nobody has seen yet. */
    @Nullable
    ArraySlice inArray;

    /** The values, if they lie in a {@link DeviceRegion}. Set once, on a region that nobody has seen yet. */
    @Nullable
    MemorySegment device;

    /** See {@link Overlaps}. Threads may race for it, since any mark that was ever given stays true. */
    long apartMark;

    private final Type<A> type;
    private final long count;

    private final long itemSize;
    private final long dataSize;

    private final @Nullable Item item;

    Region(
            Type<A> type,
            long count,
            long itemSize,
            boolean readOnly,
            @Nullable MemorySegment direct,
            @Nullable ScopeMemory owner,
            @Nullable Item item) {
        this.type = type;
        this.count = count;
        this.itemSize = itemSize;
        this.dataSize = count * itemSize;
        this.item = item;
        this.readOnly = readOnly;
        this.direct = direct;
        this.owner = owner;
        if (direct == null || direct.byteSize() != dataSize) {
            this.unchecked = null;
        } else {
            this.unchecked = owner == null ? direct : Mem.ALL.asSlice(direct.address(), dataSize);
        }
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
                    case Record[] a -> Buf.of(a);
                    default ->
                        throw new IllegalArgumentException(
                                array.getClass().getSimpleName() + " is not an array of primitives or records");
                };
    }

    /** Returns a view of what {@link Type#newArray} made. */
    public static <A> Buf<A> ofArray(Type<A> type, A array) {
        return array instanceof MemorySegment segment ? Buf.of(segment, type) : ofArray(array);
    }

    /** Returns the derived datatype of the items, or null if they are plain elements. */
    public final @Nullable Item item() {
        return item;
    }

    /** Returns the type of the elements that travel, or null if a datatype mixes several or has none. */
    public final @Nullable Type<?> element() {
        return item == null ? type : item.shape().element();
    }

    /** Tells whether an operation that outlives its call uses this memory in place. */
    public final boolean lasting() {
        return lasting && unchecked != null;
    }

    /** Tells whether the values lie side by side in native memory, so that a blocking call needs no copy. */
    public final boolean inPlace() {
        return unchecked != null;
    }

    /** Tells whether this is the memory of a GPU. */
    public final boolean onDevice() {
        return device != null;
    }

    /** Refuses device memory, for a use in which Java would read or write it. The use is worded to begin a sentence. */
    public final void requireHost(String use) {
        if (device != null) {
            throw outOfReach(use);
        }
    }

    final UnsupportedOperationException outOfReach(String use) {
        return new UnsupportedOperationException(use + " cannot take " + this
                + ", which Java would have to read or write: copy it to host memory first");
    }

    /** Returns where the values begin in native or device memory, or 0 if they lie elsewhere. */
    public final long nativeAddress() {
        return device != null ? device.address() : direct != null ? direct.address() : 0;
    }

    /** Tells whether there is no {@link #item}. The JIT cannot inline that method until its type is loaded. */
    public final boolean plain() {
        return item == null;
    }

    /** Returns the bytes that one item takes in a message. */
    public final long itemSize() {
        return itemSize;
    }

    /** Returns the bytes that all items take in a message. */
    public final long dataSize() {
        return dataSize;
    }

    /** Returns the same data as a region whose items are single elements, as reductions need it. */
    public abstract Region<?> elements();

    /** Returns the same data as elements of {@link #type}, which differ from {@link #elements} only over raw bytes. */
    public Region<A> flat() {
        return this;
    }

    /** Throws if an element is missing, as a record may be. */
    abstract void checkFilled();

    /** Copies the first bytes of this region's data to native memory, without gaps or padding. */
    public abstract void copyTo(long address, long bytes);

    /** Copies all of this region's data to native memory, and throws if a record is missing. */
    public void copyWholeTo(long address) {
        checkFilled();
        copyTo(address, dataSize);
    }

    /** Readies a copy that will be filled without a word of how far, so that {@link #copyFrom} changes only what was. */
    void prepareRefill(long address) {
        copyTo(address, dataSize);
    }

    /** Does the reverse of {@link #copyTo}. A record of which only a part is there stays as it was. */
    public abstract void copyFrom(long address, long bytes);

    /** Tells whether two regions share a byte. */
    public boolean overlaps(Region<?> other) {
        return Overlaps.between(this, other);
    }

    /** Returns the array that holds the data, or null for native memory. */
    abstract @Nullable Object backing();

    /** Shows where the data lies in the {@link #backing}: each stretch, or unless {@code exactly} one that covers them all. */
    abstract void stretches(boolean exactly, Shape.Visitor visitor);

    /** Throws unless this thread may use the memory now. */
    abstract void checkAccess();

    abstract Buf<A> sliceWithin(long from, long count);

    /** Throws if the memory is read-only. */
    public final void checkWritable() {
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
    public final Buf<A> slice(long from, long count) {
        Objects.checkFromIndexSize(from, count, this.count);
        return sliceWithin(from, count);
    }

    /** Takes the program's word, on a region that nobody has seen yet, that its memory outlasts every operation. */
    final void vouch() {
        vouchedFor = direct != null && !lasting;
        lasting = direct != null;
    }

    @Override
    public Buf<A> zeroCopy() {
        if (!lasting && device == null) {
            throw new UnsupportedOperationException(
                    "The buffer " + this + " has to be copied: only"
                            + " native memory and arrays of numbers, aligned and in the machine's byte order, can be passed in place");
        }
        return this;
    }

    @Override
    public final A toArray() {
        requireHost("toArray()");
        Region<A> from = flat();
        A array = type.newArray(from.count);
        copy(from, of(ofArray(type, array)));
        return array;
    }

    @Override
    public final void copyFrom(A values) {
        requireHost("copyFrom()");
        Region<A> from = of(ofArray(type, values));
        Region<A> to = flat();
        if (from.count != to.count) {
            throw new IllegalArgumentException("Cannot copy " + from.count + " elements into " + to.count);
        }
        checkWritable();
        copy(from, to);
    }

    private static void copy(Region<?> from, Region<?> to) {
        Block block = Pool.take(from.dataSize);
        try {
            from.copyWholeTo(block.address);
            to.copyFrom(block.address, from.dataSize);
        } finally {
            Pool.give(block);
        }
    }

    @Override
    public String toString() {
        return type + "[" + count + (device == null ? "]" : "] in device memory");
    }
}
