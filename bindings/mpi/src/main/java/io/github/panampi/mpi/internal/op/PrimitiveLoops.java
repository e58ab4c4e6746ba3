package io.github.panampi.mpi.internal.op;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Specialized;
import java.lang.foreign.ValueLayout;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/** Applies a function to numbers in native memory. Only its {@link Specialized} copies are used. */
final class PrimitiveLoops implements OpFunction.Loops {
    PrimitiveLoops() {}

    @Override
    public void ints(IntBinaryOperator function, long left, long right, int count) {
        for (int i = 0; i < count; i++) {
            long at = (long) i * Integer.BYTES;
            Mem.putInt(right + at, function.applyAsInt(Mem.getInt(left + at), Mem.getInt(right + at)));
        }
    }

    @Override
    public void longs(LongBinaryOperator function, long left, long right, int count) {
        for (int i = 0; i < count; i++) {
            long at = (long) i * Long.BYTES;
            Mem.putLong(right + at, function.applyAsLong(Mem.getLong(left + at), Mem.getLong(right + at)));
        }
    }

    @Override
    public void doubles(DoubleBinaryOperator function, long left, long right, int count) {
        for (int i = 0; i < count; i++) {
            long at = (long) i * Double.BYTES;
            Mem.putDouble(right + at, function.applyAsDouble(Mem.getDouble(left + at), Mem.getDouble(right + at)));
        }
    }

    @Override
    public void floats(DoubleBinaryOperator function, long left, long right, int count) {
        for (int i = 0; i < count; i++) {
            long at = (long) i * Float.BYTES;
            float a = Mem.ALL.get(ValueLayout.JAVA_FLOAT_UNALIGNED, left + at);
            float b = Mem.ALL.get(ValueLayout.JAVA_FLOAT_UNALIGNED, right + at);
            Mem.ALL.set(ValueLayout.JAVA_FLOAT_UNALIGNED, right + at, (float) function.applyAsDouble(a, b));
        }
    }
}
