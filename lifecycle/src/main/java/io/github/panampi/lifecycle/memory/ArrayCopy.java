package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Copies between the commonest arrays and native memory. A copy between segments asks what kind each is, at sites that
 * the whole JVM shares; here the JIT knows, which for a short message is most of the cost.
 */
final class ArrayCopy {
    private ArrayCopy() {}

    /** Copies bytes that start {@code offset} bytes into an array, and tells whether it could. */
    static boolean toNative(@Nullable Object array, long offset, long address, long bytes) {
        long unit = offset | bytes;
        if (array instanceof byte[] a) {
            MemorySegment.copy(a, (int) offset, Mem.ALL, JAVA_BYTE, address, (int) bytes);
        } else if (array instanceof double[] a && (unit & 7) == 0) {
            MemorySegment.copy(a, (int) (offset >> 3), Mem.ALL, JAVA_DOUBLE_UNALIGNED, address, (int) (bytes >> 3));
        } else if (array instanceof int[] a && (unit & 3) == 0) {
            MemorySegment.copy(a, (int) (offset >> 2), Mem.ALL, JAVA_INT_UNALIGNED, address, (int) (bytes >> 2));
        } else if (array instanceof long[] a && (unit & 7) == 0) {
            MemorySegment.copy(a, (int) (offset >> 3), Mem.ALL, JAVA_LONG_UNALIGNED, address, (int) (bytes >> 3));
        } else {
            return false;
        }
        return true;
    }

    /** Overwrites bytes that start {@code offset} bytes into an array, and tells whether it could. */
    static boolean fromNative(@Nullable Object array, long offset, long address, long bytes) {
        long unit = offset | bytes;
        if (array instanceof byte[] a) {
            MemorySegment.copy(Mem.ALL, JAVA_BYTE, address, a, (int) offset, (int) bytes);
        } else if (array instanceof double[] a && (unit & 7) == 0) {
            MemorySegment.copy(Mem.ALL, JAVA_DOUBLE_UNALIGNED, address, a, (int) (offset >> 3), (int) (bytes >> 3));
        } else if (array instanceof int[] a && (unit & 3) == 0) {
            MemorySegment.copy(Mem.ALL, JAVA_INT_UNALIGNED, address, a, (int) (offset >> 2), (int) (bytes >> 2));
        } else if (array instanceof long[] a && (unit & 7) == 0) {
            MemorySegment.copy(Mem.ALL, JAVA_LONG_UNALIGNED, address, a, (int) (offset >> 3), (int) (bytes >> 3));
        } else {
            return false;
        }
        return true;
    }
}
