package io.github.panampi.shmem.internal.team;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Element;

/**
 * Turns floats and doubles into integers of the same order, and back. The library's minimum and maximum of integers then
 * give the answers of {@code Math.min} and {@code Math.max}, where its own depend on the PE that has the NaN or the -0.0.
 */
final class FloatKeys {
    private FloatKeys() {}

    /** Writes the keys of some values, which may lie in the same place. A NaN gets the key that wins. */
    static void encode(Element element, Reduction op, long keys, long values, int count) {
        boolean least = op == Reduction.MIN;
        for (long i = 0; i < count; i++) {
            long at = i * element.width;
            if (element == Element.DOUBLE) {
                long bits = Mem.getLong(values + at);
                boolean nan = Double.isNaN(Double.longBitsToDouble(bits));
                Mem.putLong(keys + at, nan ? (least ? Long.MIN_VALUE : Long.MAX_VALUE) : flip(bits));
            } else {
                int bits = Mem.getInt(values + at);
                boolean nan = Float.isNaN(Float.intBitsToFloat(bits));
                Mem.putInt(keys + at, nan ? (least ? Integer.MIN_VALUE : Integer.MAX_VALUE) : flip(bits));
            }
        }
    }

    /** Turns keys back into values, in place. The two extreme keys are NaNs. */
    static void decode(Element element, long keys, int count) {
        for (long i = 0; i < count; i++) {
            long address = keys + i * element.width;
            if (element == Element.DOUBLE) {
                Mem.putLong(address, flip(Mem.getLong(address)));
            } else {
                Mem.putInt(address, flip(Mem.getInt(address)));
            }
        }
    }

    /** Negative numbers descend as their bits ascend. Flipping twice gives the bits back. */
    private static long flip(long bits) {
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private static int flip(int bits) {
        return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
    }
}
