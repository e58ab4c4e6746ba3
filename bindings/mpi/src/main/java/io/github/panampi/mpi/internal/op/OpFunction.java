package io.github.panampi.mpi.internal.op;

import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.Specialized;
import io.github.panampi.lifecycle.tools.OwnWork;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.tool.Span;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/** A Java function, applied to packed elements in native memory. */
public sealed interface OpFunction
        permits OpFunction.OfInts,
                OpFunction.OfLongs,
                OpFunction.OfDoubles,
                OpFunction.OfRecords,
                OpFunction.OfMemory,
                ByComponent {
    boolean appliesTo(Type<?> type);

    /** Replaces each element at {@code right} with {@code function(left, right)}. The addresses need no alignment. */
    void combine(Type<?> type, long left, long right, int count);

    /** Combines so many runs of elements from left to right, for an all-reduce. Returns the address of the last, which has the result. */
    default long fold(Type<?> type, long first, long stride, int count, int runs) {
        long last = first;
        try (var _ = OwnWork.begin(Span.Kind.EMULATION, "MPI_Allreduce");
                var _ = keptOutOfMpi()) {
            for (int run = 1; run < runs; run++, last += stride) {
                combine(type, last, last + stride, count);
            }
        }
        return last;
    }

    /** Keeps this thread out of MPI until the result is closed, for the time that a user's function runs. */
    static Refusal keptOutOfMpi() {
        Native.RUNTIME.refuseNested("The function of a reduction must not call MPI");
        return () -> Native.RUNTIME.refuseNested(null);
    }

    interface Refusal extends AutoCloseable {
        @Override
        void close();
    }

    /** What {@link PrimitiveLoops} does. */
    interface Loops {
        /** The loops for each class of function. */
        ClassValue<Loops> OF = new ClassValue<>() {
            @Override
            protected Loops computeValue(Class<?> function) {
                return (Loops) Specialized.copyOf(MethodHandles.lookup(), PrimitiveLoops.class, "");
            }
        };

        void ints(IntBinaryOperator function, long left, long right, int count);

        void longs(LongBinaryOperator function, long left, long right, int count);

        void doubles(DoubleBinaryOperator function, long left, long right, int count);

        void floats(DoubleBinaryOperator function, long left, long right, int count);
    }

    /** Works on the types that Java's operators promote to int, and on booleans as 0 and 1. */
    record OfInts(IntBinaryOperator function) implements OpFunction {
        @Override
        public boolean appliesTo(Type<?> type) {
            return PredefinedOp.isNarrow(type) || type.equals(Type.INT) || type.equals(Type.BOOLEAN);
        }

        @Override
        public void combine(Type<?> type, long left, long right, int count) {
            if (type.equals(Type.INT)) {
                Loops.OF.get(function.getClass()).ints(function, left, right, count);
            } else if (type.layout().byteSize() == Short.BYTES) {
                int mask = type.equals(Type.CHAR) ? Character.MAX_VALUE : -1;
                for (long at = 0; at < (long) count * Short.BYTES; at += Short.BYTES) {
                    int a = Mem.ALL.get(JAVA_SHORT_UNALIGNED, left + at) & mask;
                    int b = Mem.ALL.get(JAVA_SHORT_UNALIGNED, right + at) & mask;
                    Mem.ALL.set(JAVA_SHORT_UNALIGNED, right + at, (short) function.applyAsInt(a, b));
                }
            } else {
                boolean truth = type.equals(Type.BOOLEAN);
                for (long at = 0; at < count; at++) {
                    int value = function.applyAsInt(Mem.getByte(left + at), Mem.getByte(right + at));
                    Mem.putByte(right + at, (byte) (truth && value != 0 ? 1 : value));
                }
            }
        }
    }

    record OfLongs(LongBinaryOperator function) implements OpFunction {
        @Override
        public boolean appliesTo(Type<?> type) {
            return type.equals(Type.LONG);
        }

        @Override
        public void combine(Type<?> type, long left, long right, int count) {
            Loops.OF.get(function.getClass()).longs(function, left, right, count);
        }
    }

    record OfDoubles(DoubleBinaryOperator function) implements OpFunction {
        @Override
        public boolean appliesTo(Type<?> type) {
            return type.equals(Type.DOUBLE) || type.equals(Type.FLOAT);
        }

        @Override
        public void combine(Type<?> type, long left, long right, int count) {
            Loops loops = Loops.OF.get(function.getClass());
            if (type.equals(Type.DOUBLE)) {
                loops.doubles(function, left, right, count);
            } else {
                loops.floats(function, left, right, count);
            }
        }
    }

    record OfRecords<T>(Type<T[]> records, BinaryOperator<T> function) implements OpFunction {
        @Override
        public boolean appliesTo(Type<?> type) {
            return type.equals(records);
        }

        @Override
        public void combine(Type<?> type, long left, long right, int count) {
            long bytes = count * records.dataSize();
            T[] lefts = records.newArray(count);
            T[] rights = records.newArray(count);
            Region.of(Region.ofArray(lefts)).copyFrom(left, bytes);
            Region.of(Region.ofArray(rights)).copyFrom(right, bytes);
            for (int i = 0; i < count; i++) {
                rights[i] = Objects.requireNonNull(
                        function.apply(lefts[i], rights[i]), "The function of a reduction returned null");
            }
            Region.of(Region.ofArray(records, rights)).copyWholeTo(right);
        }
    }

    record OfMemory(Op.MemoryFunction function) implements OpFunction {
        @Override
        public boolean appliesTo(Type<?> type) {
            return true;
        }

        @Override
        public void combine(Type<?> type, long left, long right, int count) {
            long bytes = count * type.layout().byteSize();
            // The arena keeps a function that holds on to a segment away from memory that is long gone.
            try (Arena arena = Arena.ofConfined()) {
                if (type.dataSize() != type.layout().byteSize()) {
                    Region<?> rights = padded(arena, type, right, count);
                    function.combine(padded(arena, type, left, count).segment().asReadOnly(), rights.segment(), count);
                    rights.copyTo(right, rights.dataSize());
                    return;
                }
                function.combine(
                        MemorySegment.ofAddress(left)
                                .reinterpret(bytes, arena, null)
                                .asReadOnly(),
                        MemorySegment.ofAddress(right).reinterpret(bytes, arena, null),
                        count);
            }
        }

        /** Returns a copy of packed elements that is laid out as C would have them. */
        private static Region<?> padded(Arena arena, Type<?> type, long address, int count) {
            Region<?> copy = Region.of(Buf.of(arena.allocate(type.layout(), count), type));
            copy.copyFrom(address, copy.dataSize());
            return copy;
        }
    }
}
