package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Copies evenly spaced runs of bytes. A run is often one number, for which a move is much quicker than a copy. */
final class Strides {
    private Strides() {}

    /** Copies {@code count} runs of some bytes from a segment to native memory. */
    static void gather(MemorySegment from, long offset, long stride, long address, long step, long count, long bytes) {
        if (bytes == Long.BYTES) {
            for (long i = 0; i < count; i++) {
                Mem.putLong(address + i * step, from.get(JAVA_LONG_UNALIGNED, offset + i * stride));
            }
        } else if (bytes == Integer.BYTES) {
            for (long i = 0; i < count; i++) {
                Mem.putInt(address + i * step, from.get(JAVA_INT_UNALIGNED, offset + i * stride));
            }
        } else {
            for (long i = 0; i < count; i++) {
                MemorySegment.copy(from, offset + i * stride, Mem.ALL, address + i * step, bytes);
            }
        }
    }

    /** Does the reverse of {@link #gather}. */
    static void scatter(long address, long step, MemorySegment to, long offset, long stride, long count, long bytes) {
        if (bytes == Long.BYTES) {
            for (long i = 0; i < count; i++) {
                to.set(JAVA_LONG_UNALIGNED, offset + i * stride, Mem.getLong(address + i * step));
            }
        } else if (bytes == Integer.BYTES) {
            for (long i = 0; i < count; i++) {
                to.set(JAVA_INT_UNALIGNED, offset + i * stride, Mem.getInt(address + i * step));
            }
        } else {
            for (long i = 0; i < count; i++) {
                MemorySegment.copy(Mem.ALL, address + i * step, to, offset + i * stride, bytes);
            }
        }
    }

    /** Copies evenly spaced doubles, as a matrix's column is. The JIT makes less of the same loop over a segment. */
    static void gather(double[] from, int first, int stride, long address, int count) {
        for (int i = 0, index = first; i < count; i++, index += stride) {
            Mem.putDouble(address + (long) i * Double.BYTES, from[index]);
        }
    }

    /** Does the reverse. */
    static void scatter(long address, double[] to, int first, int stride, int count) {
        for (int i = 0, index = first; i < count; i++, index += stride) {
            to[index] = Mem.getDouble(address + (long) i * Double.BYTES);
        }
    }
}
