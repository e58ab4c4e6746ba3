package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Copies between the commonest arrays and native memory. A copy between segments asks what kind each is, at sites that
 * the whole JVM shares; here the JIT knows, which for a short message is most of the cost.
 */
final class ArrayCopy {
    private ArrayCopy() {}

    /** A class of its own, since making the handle would slow every program's start. */
    private static final class Bytes {
        static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

        private Bytes() {}
    }

    /** Copies bytes that start {@code offset} bytes into an array, and tells whether it could. */
    static boolean toNative(@Nullable Object array, long offset, long address, long bytes) {
        if (bytes == Long.BYTES && wordToNative(array, offset, address)) {
            return true;
        }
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
        if (bytes == Long.BYTES && wordFromNative(array, offset, address)) {
            return true;
        }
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

    /** A message of one number is common, and a move is much quicker than the call that a copy takes. */
    private static boolean wordToNative(@Nullable Object array, long offset, long address) {
        if (array instanceof byte[] a) {
            Mem.putLong(address, (long) Bytes.WORDS.get(a, (int) offset));
        } else if (array instanceof double[] a && (offset & 7) == 0) {
            Mem.putDouble(address, a[(int) (offset >> 3)]);
        } else if (array instanceof long[] a && (offset & 7) == 0) {
            Mem.putLong(address, a[(int) (offset >> 3)]);
        } else {
            return false;
        }
        return true;
    }

    private static boolean wordFromNative(@Nullable Object array, long offset, long address) {
        if (array instanceof byte[] a) {
            Bytes.WORDS.set(a, (int) offset, Mem.getLong(address));
        } else if (array instanceof double[] a && (offset & 7) == 0) {
            a[(int) (offset >> 3)] = Mem.getDouble(address);
        } else if (array instanceof long[] a && (offset & 7) == 0) {
            a[(int) (offset >> 3)] = Mem.getLong(address);
        } else {
            return false;
        }
        return true;
    }
}
