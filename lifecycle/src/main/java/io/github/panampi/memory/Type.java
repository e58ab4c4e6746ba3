package io.github.panampi.memory;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;

/**
 * The type of a buffer's elements.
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

    private Type(Class<A> arrayClass, MemoryLayout layout) {
        this.arrayClass = arrayClass;
        this.layout = layout;
    }

    /** Returns how one element lies in native memory. */
    public MemoryLayout layout() {
        return layout;
    }

    /**
     * Returns a new array of these elements.
     *
     * @throws IllegalArgumentException if no Java array can be that long
     */
    public A newArray(long count) {
        if (count < 0 || count > LONGEST_ARRAY) {
            throw new IllegalArgumentException(
                    "A Java array cannot hold " + count + " elements of " + this + ": use a buffer from a Scope");
        }
        return arrayClass.cast(Array.newInstance(arrayClass.componentType(), (int) count));
    }

    @Override
    public String toString() {
        return arrayClass.componentType().getSimpleName();
    }
}
