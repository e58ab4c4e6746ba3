package io.github.panampi.memory;

import io.github.panampi.lifecycle.memory.Layouts;
import io.github.panampi.lifecycle.memory.RecordForm;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * The type of a buffer's elements: a primitive, a record or a memory layout.
 *
 * @param <A> the Java array that holds such elements
 */
public final class Type<A> {
    /** Signed 8-bit integers. */
    public static final Type<byte[]> BYTE = new Type<>(byte[].class, ValueLayout.JAVA_BYTE);
    /** Truth values of one byte, as C's {@code bool}. */
    public static final Type<boolean[]> BOOLEAN = new Type<>(boolean[].class, ValueLayout.JAVA_BOOLEAN);
    /** Unsigned 16-bit integers. */
    public static final Type<char[]> CHAR = new Type<>(char[].class, ValueLayout.JAVA_CHAR);
    /** Signed 16-bit integers. */
    public static final Type<short[]> SHORT = new Type<>(short[].class, ValueLayout.JAVA_SHORT);
    /** Signed 32-bit integers. */
    public static final Type<int[]> INT = new Type<>(int[].class, ValueLayout.JAVA_INT);
    /** Signed 64-bit integers. */
    public static final Type<long[]> LONG = new Type<>(long[].class, ValueLayout.JAVA_LONG);
    /** 32-bit floating-point numbers. */
    public static final Type<float[]> FLOAT = new Type<>(float[].class, ValueLayout.JAVA_FLOAT);
    /** 64-bit floating-point numbers. */
    public static final Type<double[]> DOUBLE = new Type<>(double[].class, ValueLayout.JAVA_DOUBLE);

    /** The longest array that every JVM allocates. */
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    private final Class<A> arrayClass;
    private final MemoryLayout layout;
    private final long dataSize;

    private Type(Class<A> arrayClass, ValueLayout layout) {
        this(arrayClass, layout, layout.byteSize());
    }

    private Type(Class<A> arrayClass, MemoryLayout layout, long dataSize) {
        this.arrayClass = arrayClass;
        this.layout = layout;
        this.dataSize = dataSize;
    }

    /** A class of its own, so that a program without records does not load it. */
    private static final class RecordTypes extends ClassValue<Type<?>> {
        static final RecordTypes ALL = new RecordTypes();

        @Override
        protected Type<?> computeValue(Class<?> type) {
            return compound(type.arrayType(), RecordForm.of(type).layout());
        }
    }

    /**
     * Returns the type of a record whose components are primitives or such records. It is laid out and aligned as the C
     * struct with the same members in the same order.
     *
     * @throws IllegalArgumentException if a component is of another type, or the record's module hides it
     */
    @SuppressWarnings("unchecked") // The type was made for arrays of this class.
    public static <R extends Record> Type<R[]> of(Class<R> record) {
        return (Type<R[]>) RecordTypes.ALL.get(record);
    }

    /**
     * Returns the type of elements that have a layout, and are held in segments. Padding is added at the end as C would
     * add it. Padding does not travel, and a union travels as bytes.
     *
     * @throws IllegalArgumentException if the layout holds no value, or one that is not in the machine's byte order
     */
    public static Type<MemorySegment> of(MemoryLayout layout) {
        return compound(MemorySegment.class, Layouts.padded(layout));
    }

    private static <A> Type<A> compound(Class<A> arrayClass, MemoryLayout layout) {
        long dataSize = Layouts.values(layout).dataSize();
        if (dataSize == 0) {
            throw new IllegalArgumentException("The layout " + layout + " holds no value");
        }
        return new Type<>(arrayClass, layout, dataSize);
    }

    /** Tells whether this is one of Java's eight primitive types. */
    public boolean isPrimitive() {
        return arrayClass.isArray() && arrayClass.componentType().isPrimitive();
    }

    /** Returns the bytes that one element takes in a message: its layout's size without the padding. */
    public long dataSize() {
        return dataSize;
    }

    /** Returns how one element lies in native memory. */
    public MemoryLayout layout() {
        return layout;
    }

    /**
     * Returns a new array of these elements. For a layout, that is a segment on the heap.
     *
     * @throws IllegalArgumentException if no Java array can be that long
     */
    public A newArray(long count) {
        long longest = arrayClass.isArray() ? LONGEST_ARRAY : (long) LONGEST_ARRAY * Long.BYTES / layout.byteSize();
        if (count < 0 || count > longest) {
            throw new IllegalArgumentException(
                    "A Java array cannot hold " + count + " elements of " + this + ": use a buffer from a Scope");
        }
        if (!arrayClass.isArray()) {
            long bytes = count * layout.byteSize();
            long[] words = new long[(int) Math.ceilDiv(bytes, Long.BYTES)];
            return arrayClass.cast(MemorySegment.ofArray(words).asSlice(0, bytes));
        }
        return arrayClass.cast(Array.newInstance(arrayClass.componentType(), (int) count));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Type<?> that && arrayClass == that.arrayClass && layout.equals(that.layout));
    }

    @Override
    public int hashCode() {
        return 31 * arrayClass.hashCode() + Long.hashCode(dataSize);
    }

    @Override
    public String toString() {
        return arrayClass.isArray()
                ? arrayClass.componentType().getSimpleName()
                : layout.name().orElseGet(layout::toString);
    }
}
