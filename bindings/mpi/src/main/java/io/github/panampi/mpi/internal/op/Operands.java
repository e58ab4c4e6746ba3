package io.github.panampi.mpi.internal.op;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.memory.Conversion;
import io.github.panampi.lifecycle.memory.FloatKeys;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.JavaRanks;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The form in which the library's minima and maxima get their operands, where that is not the packed one.
 *
 * <p>A value with its location is given the padding of its C struct. A floating-point value travels as an integer that
 * sorts as {@link Math#min} and {@link Math#max} compare, since the libraries give ranks different answers for a NaN or
 * -0.0. Where other code may take part, which expects the values themselves, a NaN is refused instead.
 */
public final class Operands implements Conversion {
    /** What becomes of floating-point values. */
    private enum Floats {
        NONE,
        KEYS_FOR_MIN,
        KEYS_FOR_MAX,
        REFUSED_AMONG_OTHERS,
        REFUSED_IN_WINDOW
    }

    private static final List<Type<?>> VALUES = List.of(Type.SHORT, Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);
    /** There are few, and a reduction of primitives allocates nothing. */
    private static final @Nullable Operands[] MADE = new Operands[VALUES.size() * 2 * Floats.values().length];

    private final Floats floats;
    private final int width;
    private final boolean located;
    private final long datatype;

    @SuppressWarnings("ReferenceEquality") // There is one instance of each primitive type.
    private Operands(Type<?> value, boolean located, Floats floats) {
        this.floats = floats;
        this.width = (int) value.dataSize();
        this.located = located;
        boolean keys = floats == Floats.KEYS_FOR_MIN || floats == Floats.KEYS_FOR_MAX;
        Type<?> given = !keys ? value : value == Type.FLOAT ? Type.INT : Type.LONG;
        this.datatype = located ? PredefinedOp.pairOf(given) : Datatypes.of(given);
    }

    /** Returns the form for a reduction on a communicator, or on this rank alone if that is null. Null means as packed. */
    public static @Nullable Operands of(ReductionOp op, Type<?> type, @Nullable Communicator comm) {
        Type<?> value = compared(op, type);
        if (value == null) {
            return null;
        }
        boolean least = op.equals(Op.MIN) || op.equals(Op.MIN_LOC);
        Floats keys = least ? Floats.KEYS_FOR_MIN : Floats.KEYS_FOR_MAX;
        return of(value, type, !isFloat(value) || comm == null || comm.allJava() ? keys : Floats.REFUSED_AMONG_OTHERS);
    }

    /** Returns the form for an accumulate, whose target holds the values themselves. Null means as packed. */
    public static @Nullable Operands inWindow(ReductionOp op, Type<?> type) {
        Type<?> value = compared(op, type);
        if (value != null) {
            return of(value, type, Floats.REFUSED_IN_WINDOW);
        }
        Type<?> paired = PredefinedOp.pairedValue(type);
        return paired == null ? null : of(paired, type, Floats.NONE);
    }

    private static @Nullable Type<?> compared(ReductionOp op, Type<?> type) {
        if (op.equals(Op.MIN) || op.equals(Op.MAX)) {
            return isFloat(type) ? type : null;
        }
        return op.equals(Op.MIN_LOC) || op.equals(Op.MAX_LOC) ? PredefinedOp.pairedValue(type) : null;
    }

    @SuppressWarnings("ReferenceEquality") // There is one instance of each primitive type.
    private static boolean isFloat(Type<?> type) {
        return type == Type.DOUBLE || type == Type.FLOAT;
    }

    @SuppressWarnings("EnumOrdinal") // A private table. Threads may race for a slot, since its values are immutable.
    private static Operands of(Type<?> value, Type<?> type, Floats wanted) {
        Floats floats = isFloat(value) ? wanted : Floats.NONE;
        boolean located = !type.isPrimitive();
        int index = (floats.ordinal() * VALUES.size() + VALUES.indexOf(value)) * 2 + (located ? 1 : 0);
        Operands known = MADE[index];
        if (known == null) {
            known = new Operands(value, located, floats);
            MADE[index] = known;
        }
        return known;
    }

    /** Returns the predefined datatype of the converted operands. */
    public long datatype() {
        return datatype;
    }

    @Override
    public String purpose() {
        return located ? "An operation on values with locations" : "A minimum or maximum of floats or doubles";
    }

    private long packedStep() {
        return located ? width + Integer.BYTES : width;
    }

    private long nativeStep() {
        return located ? 2L * Math.max(width, Integer.BYTES) : width;
    }

    @Override
    public long nativeSize(long bytes) {
        return bytes / packedStep() * nativeStep();
    }

    @Override
    public void toNative(long address, long bytes) {
        long count = bytes / packedStep();
        for (long i = count - 1; i >= 0 && nativeStep() != packedStep(); i--) {
            movePair(address + i * packedStep(), width, address + i * nativeStep(), nativeStep() / 2);
        }
        switch (floats) {
            case NONE -> {}
            case KEYS_FOR_MIN, KEYS_FOR_MAX ->
                FloatKeys.encode(address, count, nativeStep(), width, floats == Floats.KEYS_FOR_MIN);
            case REFUSED_AMONG_OTHERS ->
                refuseNaN(
                        address,
                        count,
                        "ranks that are not Java's may take part. If all are, set" + " -D" + JavaRanks.PROPERTY
                                + "=true, as 'panampi run' does, or use Op.ofDoubles");
            case REFUSED_IN_WINDOW -> refuseNaN(address, count, "the next accumulate into the window would lose it");
        }
    }

    @Override
    public void fromNative(long address, long bytes) {
        long count = bytes / packedStep();
        if (floats == Floats.KEYS_FOR_MIN || floats == Floats.KEYS_FOR_MAX) {
            FloatKeys.decode(address, count, nativeStep(), width);
        }
        for (long i = 0; i < count && nativeStep() != packedStep(); i++) {
            movePair(address + i * nativeStep(), nativeStep() / 2, address + i * packedStep(), width);
        }
    }

    private void movePair(long from, long locationFrom, long to, long locationTo) {
        int location = Mem.getInt(from + locationFrom);
        MemorySegment.copy(Mem.ALL, from, Mem.ALL, to, width);
        Mem.putInt(to + locationTo, location);
    }

    private void refuseNaN(long address, long count, String reason) {
        for (long i = 0, step = nativeStep(); i < count; i++) {
            long at = address + i * step;
            if (Double.isNaN(width == Float.BYTES ? Float.intBitsToFloat(Mem.getInt(at)) : Mem.getDouble(at))) {
                throw refuse("Cannot take a minimum or maximum of the NaN at index " + i + ": " + reason);
            }
        }
    }
}
