package io.github.panampi.memory;

import io.github.panampi.lifecycle.memory.BooleanRegion;
import io.github.panampi.lifecycle.memory.DeviceRegion;
import io.github.panampi.lifecycle.memory.RecordRegion;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.RowsRegion;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/**
 * Memory, an element type and a count, together: what every call takes in place of C's three arguments.
 *
 * <p>A buffer is an immutable view. It neither copies nor owns its memory, so make it once and use it many times.
 *
 * <p>Blocking calls use native memory and long arrays of numbers in place. A call that leaves an operation in flight does so only for memory that
 * cannot be freed under it: a {@link Scope}'s or the global arena's, or a {@link #zeroCopy} view. All other memory is copied through a pool, and
 * only what was received is copied back.
 *
 * <p>A view of an NIO buffer covers what lies between its position and its limit when the view is made. It never moves
 * the position, and it honours the buffer's byte order.
 *
 * @param <A> the Java array that holds such elements, such as {@code double[]}
 */
public sealed interface Buf<A> permits Region {
    /** Returns a view of an array. */
    static Buf<boolean[]> of(boolean[] array) {
        return new BooleanRegion(array, 0, array.length);
    }

    /** Returns a view of an array. */
    static Buf<byte[]> of(byte[] array) {
        return of(MemorySegment.ofArray(array), Type.BYTE);
    }

    /** Returns a view of an array. */
    static Buf<char[]> of(char[] array) {
        return of(MemorySegment.ofArray(array), Type.CHAR);
    }

    /** Returns a view of an array. */
    static Buf<short[]> of(short[] array) {
        return of(MemorySegment.ofArray(array), Type.SHORT);
    }

    /** Returns a view of an array. */
    static Buf<int[]> of(int[] array) {
        return of(MemorySegment.ofArray(array), Type.INT);
    }

    /** Returns a view of an array. */
    static Buf<long[]> of(long[] array) {
        return of(MemorySegment.ofArray(array), Type.LONG);
    }

    /** Returns a view of an array. */
    static Buf<float[]> of(float[] array) {
        return of(MemorySegment.ofArray(array), Type.FLOAT);
    }

    /** Returns a view of an array. */
    static Buf<double[]> of(double[] array) {
        return of(MemorySegment.ofArray(array), Type.DOUBLE);
    }

    /**
     * Returns a view of the rows of a two-dimensional array, one after another. They may differ in length. A row may later
     * be replaced by another of the same length.
     *
     * @throws IllegalArgumentException if a row is null
     */
    static Buf<double[]> of(double[][] rows) {
        return RowsRegion.over(rows, Type.DOUBLE);
    }

    /** Returns a view of rows, as {@link #of(double[][])} does. */
    static Buf<float[]> of(float[][] rows) {
        return RowsRegion.over(rows, Type.FLOAT);
    }

    /** Returns a view of rows, as {@link #of(double[][])} does. */
    static Buf<long[]> of(long[][] rows) {
        return RowsRegion.over(rows, Type.LONG);
    }

    /** Returns a view of rows, as {@link #of(double[][])} does. */
    static Buf<int[]> of(int[][] rows) {
        return RowsRegion.over(rows, Type.INT);
    }

    /** Returns a view of rows, as {@link #of(double[][])} does. */
    static Buf<short[]> of(short[][] rows) {
        return RowsRegion.over(rows, Type.SHORT);
    }

    /** Returns a view of rows, as {@link #of(double[][])} does. */
    static Buf<char[]> of(char[][] rows) {
        return RowsRegion.over(rows, Type.CHAR);
    }

    /** Returns a view of rows, as {@link #of(double[][])} does. */
    static Buf<byte[]> of(byte[][] rows) {
        return RowsRegion.over(rows, Type.BYTE);
    }

    /** Returns a view of rows, as {@link #of(double[][])} does. */
    static Buf<boolean[]> of(boolean[][] rows) {
        return RowsRegion.over(rows, Type.BOOLEAN);
    }

    /**
     * Returns a view of an array of records, which travel as the C structs that {@link Type#of(Class)} describes. An
     * array that receives may hold nulls.
     */
    static <R extends Record> Buf<R[]> of(R[] array) {
        return RecordRegion.over(array);
    }

    /** Returns a view of a buffer's remaining elements. */
    static Buf<byte[]> of(ByteBuffer buffer) {
        return SegmentRegion.of(MemorySegment.ofBuffer(buffer), Type.BYTE, ByteOrder.nativeOrder());
    }

    /** Returns a view of a buffer's remaining elements. */
    static Buf<char[]> of(CharBuffer buffer) {
        return SegmentRegion.of(MemorySegment.ofBuffer(buffer), Type.CHAR, buffer.order());
    }

    /** Returns a view of a buffer's remaining elements. */
    static Buf<short[]> of(ShortBuffer buffer) {
        return SegmentRegion.of(MemorySegment.ofBuffer(buffer), Type.SHORT, buffer.order());
    }

    /** Returns a view of a buffer's remaining elements. */
    static Buf<int[]> of(IntBuffer buffer) {
        return SegmentRegion.of(MemorySegment.ofBuffer(buffer), Type.INT, buffer.order());
    }

    /** Returns a view of a buffer's remaining elements. */
    static Buf<long[]> of(LongBuffer buffer) {
        return SegmentRegion.of(MemorySegment.ofBuffer(buffer), Type.LONG, buffer.order());
    }

    /** Returns a view of a buffer's remaining elements. */
    static Buf<float[]> of(FloatBuffer buffer) {
        return SegmentRegion.of(MemorySegment.ofBuffer(buffer), Type.FLOAT, buffer.order());
    }

    /** Returns a view of a buffer's remaining elements. */
    static Buf<double[]> of(DoubleBuffer buffer) {
        return SegmentRegion.of(MemorySegment.ofBuffer(buffer), Type.DOUBLE, buffer.order());
    }

    /**
     * Returns a view of a segment as elements of a type.
     *
     * @throws IllegalArgumentException if the segment does not hold a whole number of elements
     */
    static <A> Buf<A> of(MemorySegment segment, Type<A> type) {
        return SegmentRegion.of(segment, type, ByteOrder.nativeOrder());
    }

    /** Returns a view of a segment's bytes. */
    static Buf<byte[]> bytes(MemorySegment segment) {
        return of(segment, Type.BYTE);
    }

    /**
     * Returns a view of a GPU's memory, which Java never reads or writes. Messages, collectives and windows hand its address
     * to an MPI library that is GPU-aware. Any other library, and any use for which Java would need the values, throws an
     * {@link UnsupportedOperationException}.
     *
     * <p>As in C, finish the kernels that write the memory before you pass it, and do not free it under an operation.
     *
     * @param memory the pointer that {@code cudaMalloc} or its kin gave, reinterpreted to its size
     * @throws IllegalArgumentException unless it holds whole, aligned elements that have no padding
     */
    static <A> Buf<A> onDevice(MemorySegment memory, Type<A> type) {
        return DeviceRegion.over(memory, type);
    }

    /** Returns the type of the elements. */
    Type<A> type();

    /** Returns the number of elements, or of items if a datatype was laid over them. */
    long count();

    /** Returns the number of bytes that the elements span. */
    long byteSize();

    /**
     * Returns a view of {@code count} elements, or items of a datatype, from index {@code from}.
     *
     * @throws IndexOutOfBoundsException if they do not all lie in this buffer
     */
    Buf<A> slice(long from, long count);

    /**
     * Returns the memory behind this view.
     *
     * @throws UnsupportedOperationException for an array of booleans, records or rows, which has no segment, and for
     *     device memory
     */
    MemorySegment segment();

    /**
     * Returns a view of the same array that operations which outlive their call use in place, as blocking calls always do.
     * Leave the array alone until such an operation is complete.
     *
     * <p>The array is pinned meanwhile, and the garbage collector goes on. It is copied after all if it is short, if the
     * collector is neither G1 nor Shenandoah, or if too much of the heap is pinned already.
     *
     * <p>For native memory outside a {@link Scope}, the view is one that nonblocking calls use in place. They keep it
     * reachable, which is enough for a direct {@code ByteBuffer}; closing its arena under them can crash the JVM.
     *
     * @throws UnsupportedOperationException for memory that must be converted, such as records or another byte order
     */
    Buf<A> zeroCopy();

    /** Returns a copy of the elements, without a datatype's gaps. */
    A toArray();

    /**
     * Overwrites the elements, as the reverse of {@link #toArray}.
     *
     * @throws IllegalArgumentException if the numbers of elements differ
     */
    void copyFrom(A values);
}
