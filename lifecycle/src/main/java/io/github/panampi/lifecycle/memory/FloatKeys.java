package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

/**
 * Floating-point values as signed integers of the same order, with -0.0 below 0.0. A NaN becomes the key that wins, which
 * is the lowest for a minimum and the highest for a maximum. A library's minimum and maximum of the keys then give
 * the answers of {@code Math.min} and {@code Math.max}, where its own depend on which rank has the NaN or the -0.0.
 */
public final class FloatKeys {
    private FloatKeys() {}

    static long of(double value, boolean least) {
        if (Double.isNaN(value)) {
            return least ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return flip(Double.doubleToRawLongBits(value));
    }

    static int of(float value, boolean least) {
        if (Float.isNaN(value)) {
            return least ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        }
        return flip(Float.floatToRawIntBits(value));
    }

    static double toDouble(long key) {
        return key == Long.MIN_VALUE || key == Long.MAX_VALUE ? Double.NaN : Double.longBitsToDouble(flip(key));
    }

    static float toFloat(int key) {
        return key == Integer.MIN_VALUE || key == Integer.MAX_VALUE ? Float.NaN : Float.intBitsToFloat(flip(key));
    }

    /** Reverses the order of the negative numbers, whose bits count away from zero. */
    private static long flip(long bits) {
        return bits ^ ((bits >> (Long.SIZE - 1)) >>> 1);
    }

    private static int flip(int bits) {
        return bits ^ ((bits >> (Integer.SIZE - 1)) >>> 1);
    }

    /** Replaces {@code count} floats or doubles, which lie {@code step} bytes apart, with their keys. */
    public static void encode(long address, long count, long step, int width, boolean least) {
        long end = address + count * step;
        if (width == Double.BYTES) {
            for (long at = address; at < end; at += step) {
                Mem.putLong(at, of(Mem.getDouble(at), least));
            }
        } else {
            for (long at = address; at < end; at += step) {
                Mem.putInt(at, of(Mem.ALL.get(JAVA_FLOAT_UNALIGNED, at), least));
            }
        }
    }

    /** Does the reverse of {@link #encode}. */
    public static void decode(long address, long count, long step, int width) {
        long end = address + count * step;
        if (width == Double.BYTES) {
            for (long at = address; at < end; at += step) {
                Mem.putDouble(at, toDouble(Mem.getLong(at)));
            }
        } else {
            for (long at = address; at < end; at += step) {
                Mem.ALL.set(JAVA_FLOAT_UNALIGNED, at, toFloat(Mem.getInt(at)));
            }
        }
    }
}
