package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Reads and writes the binding's own native memory by address, with no segment to allocate. Never for users' memory. */
public final class Mem {
    /** The whole address space, in which an offset is an address. */
    public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Mem() {}

    /** Returns a library's memory as a segment that dies with an arena. */
    public static MemorySegment scoped(long address, long bytes, Arena arena) {
        return MemorySegment.ofAddress(address).reinterpret(bytes, arena, null);
    }

    /** Reads a byte. */
    public static byte getByte(long address) {
        return ALL.get(JAVA_BYTE, address);
    }

    /** Writes a byte. */
    public static void putByte(long address, byte value) {
        ALL.set(JAVA_BYTE, address, value);
    }

    /** Reads an int. */
    public static int getInt(long address) {
        return ALL.get(JAVA_INT_UNALIGNED, address);
    }

    /** Writes an int. */
    public static void putInt(long address, int value) {
        ALL.set(JAVA_INT_UNALIGNED, address, value);
    }

    /** Reads a long or a pointer. */
    public static long getLong(long address) {
        return ALL.get(JAVA_LONG_UNALIGNED, address);
    }

    /** Writes a long or a pointer. */
    public static void putLong(long address, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, address, value);
    }

    /** Reads a double. */
    public static double getDouble(long address) {
        return ALL.get(JAVA_DOUBLE_UNALIGNED, address);
    }

    /** Writes a double. */
    public static void putDouble(long address, double value) {
        ALL.set(JAVA_DOUBLE_UNALIGNED, address, value);
    }

    /** Copies bytes. */
    public static void copy(long from, long to, long bytes) {
        if (bytes == Long.BYTES) {
            putLong(to, getLong(from));
        } else {
            MemorySegment.copy(ALL, from, ALL, to, bytes);
        }
    }

    /** Reads an array of ints. */
    public static int[] getInts(long address, int count) {
        int[] values = new int[count];
        MemorySegment.copy(ALL, JAVA_INT_UNALIGNED, address, values, 0, count);
        return values;
    }

    /** Reads an array of longs. */
    public static long[] getLongs(long address, int count) {
        long[] values = new long[count];
        MemorySegment.copy(ALL, JAVA_LONG_UNALIGNED, address, values, 0, count);
        return values;
    }

    /** Reads a C string as UTF-8. */
    public static String getString(long address) {
        return ALL.getString(address);
    }
}
