package io.github.panampi.mpi.internal.op;

import static io.github.panampi.raw.neutral.Constants.MPI_2INT;
import static io.github.panampi.raw.neutral.Constants.MPI_BAND;
import static io.github.panampi.raw.neutral.Constants.MPI_BOR;
import static io.github.panampi.raw.neutral.Constants.MPI_BXOR;
import static io.github.panampi.raw.neutral.Constants.MPI_DOUBLE_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_FLOAT_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_LAND;
import static io.github.panampi.raw.neutral.Constants.MPI_LONG_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_LOR;
import static io.github.panampi.raw.neutral.Constants.MPI_LXOR;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX;
import static io.github.panampi.raw.neutral.Constants.MPI_MAXLOC;
import static io.github.panampi.raw.neutral.Constants.MPI_MIN;
import static io.github.panampi.raw.neutral.Constants.MPI_MINLOC;
import static io.github.panampi.raw.neutral.Constants.MPI_NO_OP;
import static io.github.panampi.raw.neutral.Constants.MPI_PROD;
import static io.github.panampi.raw.neutral.Constants.MPI_REPLACE;
import static io.github.panampi.raw.neutral.Constants.MPI_SHORT_INT;
import static io.github.panampi.raw.neutral.Constants.MPI_SUM;

import io.github.panampi.memory.Type;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The library's own reduction operations. */
public enum PredefinedOp {
    SUM,
    PROD,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    MIN_LOC,
    MAX_LOC,
    REPLACE,
    NO_OP;

    /** Tells whether a type is an integer narrower than an int. */
    static boolean isNarrow(Type<?> type) {
        return type.equals(Type.BYTE) || type.equals(Type.SHORT) || type.equals(Type.CHAR);
    }

    public boolean isBitwise() {
        return this == AND || this == OR || this == XOR;
    }

    boolean appliesTo(Type<?> type) {
        boolean primitive = type.isPrimitive();
        return switch (this) {
            case SUM, PROD, MIN, MAX -> primitive && !type.equals(Type.BOOLEAN);
            case AND, OR, XOR -> primitive && !type.equals(Type.FLOAT) && !type.equals(Type.DOUBLE);
            case MIN_LOC, MAX_LOC -> pairedValue(type) != null;
            case REPLACE, NO_OP -> true;
        };
    }

    /** Returns the number's type if a type is a number and an int, laid out as C would, and else null. */
    public static @Nullable Type<?> pairedValue(Type<?> type) {
        if (!(type.layout() instanceof StructLayout struct)) {
            return null;
        }
        List<MemoryLayout> members = struct.memberLayouts();
        long half = struct.byteSize() / 2;
        boolean located = false;
        long offset = 0;
        for (int i = 0; i < members.size(); offset += members.get(i++).byteSize()) {
            if (offset == half && members.get(i) instanceof ValueLayout.OfInt) {
                located = true;
            } else if (i > 0 && !(members.get(i) instanceof PaddingLayout)) {
                return null;
            }
        }
        if (!located || half != Math.max(members.getFirst().byteSize(), Integer.BYTES)) {
            return null;
        }
        return switch (members.getFirst()) {
            case ValueLayout.OfShort _ -> Type.SHORT;
            case ValueLayout.OfInt _ -> Type.INT;
            case ValueLayout.OfLong _ -> Type.LONG;
            case ValueLayout.OfFloat _ -> Type.FLOAT;
            case ValueLayout.OfDouble _ -> Type.DOUBLE;
            default -> null;
        };
    }

    /** Returns the predefined datatype of a number and an int. */
    public static long pairOf(Type<?> value) {
        if (value.equals(Type.FLOAT) || value.equals(Type.DOUBLE)) {
            return value.equals(Type.FLOAT) ? MPI_FLOAT_INT : MPI_DOUBLE_INT;
        }
        return value.equals(Type.SHORT) ? MPI_SHORT_INT : value.equals(Type.INT) ? MPI_2INT : MPI_LONG_INT;
    }

    /** Returns {@link #handle} for the everyday arithmetic, which needs no remedy but its {@link Operands}, and else 0. */
    @SuppressWarnings("ReferenceEquality") // There is one instance of each primitive type.
    long plainHandle(Type<?> type) {
        if (type != Type.DOUBLE && type != Type.LONG && type != Type.INT && type != Type.FLOAT) {
            return 0;
        }
        return this == SUM ? MPI_SUM : this == MAX ? MPI_MAX : this == MIN ? MPI_MIN : this == PROD ? MPI_PROD : 0;
    }

    public long handle(Type<?> type) {
        boolean logical = type.equals(Type.BOOLEAN);
        return switch (this) {
            case SUM -> MPI_SUM;
            case PROD -> MPI_PROD;
            case MIN -> MPI_MIN;
            case MAX -> MPI_MAX;
            case AND -> logical ? MPI_LAND : MPI_BAND;
            case OR -> logical ? MPI_LOR : MPI_BOR;
            case XOR -> logical ? MPI_LXOR : MPI_BXOR;
            case MIN_LOC -> MPI_MINLOC;
            case MAX_LOC -> MPI_MAXLOC;
            case REPLACE -> MPI_REPLACE;
            case NO_OP -> MPI_NO_OP;
        };
    }
}
