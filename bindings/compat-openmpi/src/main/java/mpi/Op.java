package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a reduction combines values ({@code MPI_Op}). */
public final class Op implements Freeable {
    enum Kind {
        MAX,
        MIN,
        SUM,
        PROD,
        LAND,
        BAND,
        LOR,
        BOR,
        LXOR,
        BXOR,
        MINLOC,
        MAXLOC,
        REPLACE,
        NO_OP,
        USER
    }

    private final Kind kind;
    private final @Nullable UserFunction function;
    private final boolean commutative;
    private boolean freed;

    Op(Kind kind) {
        this.kind = kind;
        this.function = null;
        this.commutative = true;
    }

    /** Makes an operation of an associative function, which must not call MPI ({@code MPI_Op_create}). */
    public Op(UserFunction function, boolean commute) {
        this.kind = Kind.USER;
        this.function = Objects.requireNonNull(function, "function");
        this.commutative = commute;
    }

    /** Tells whether the library may swap the operands ({@code MPI_Op_commutative}). */
    public boolean isCommutative() {
        return commutative;
    }

    /** Frees an operation that the program made ({@code MPI_Op_free}). */
    @Override
    public void free() throws MPIException {
        if (function == null) {
            throw Errors.WORLD.raise(MPI.ERR_OP, "MPI." + kind + " is predefined and cannot be freed");
        }
        freed = true;
    }

    /** Tells whether this was freed. */
    public boolean isNull() {
        return freed;
    }

    /** Returns the datatype of operands in the form that {@link #typed} takes. */
    Datatype operands(Datatype type) throws MPIException {
        return function == null ? type : type.asElements();
    }

    Buf<?> view(@Nullable Object buffer, long count, Datatype type) throws MPIException {
        return operands(type).view(buffer, count);
    }

    Buf<?> apart(@Nullable Object buffer, long count, Datatype type, @Nullable Buf<?> result) throws MPIException {
        return operands(type).apart(buffer, count, result);
    }

    io.github.panampi.mpi.Op typed(Datatype type, Errors errors) throws MPIException {
        if (freed) {
            throw errors.raise(MPI.ERR_OP, "The operation was freed");
        }
        if (type.isComplex() && (kind == Kind.MAX || kind == Kind.MIN)) {
            throw errors.raise(MPI.ERR_OP, "Complex numbers have no order for MPI." + kind);
        }
        return switch (kind) {
            case MAX -> io.github.panampi.mpi.Op.MAX;
            case MIN -> io.github.panampi.mpi.Op.MIN;
            case SUM -> io.github.panampi.mpi.Op.SUM;
            case PROD -> type.isComplex() ? complexProduct(type) : io.github.panampi.mpi.Op.PROD;
            case BAND -> io.github.panampi.mpi.Op.AND;
            case BOR -> io.github.panampi.mpi.Op.OR;
            case BXOR -> io.github.panampi.mpi.Op.XOR;
            case LAND -> logical(type, io.github.panampi.mpi.Op.AND, Boolean::logicalAnd);
            case LOR -> logical(type, io.github.panampi.mpi.Op.OR, Boolean::logicalOr);
            case LXOR -> logical(type, io.github.panampi.mpi.Op.XOR, Boolean::logicalXor);
            case MINLOC -> io.github.panampi.mpi.Op.MIN_LOC;
            case MAXLOC -> io.github.panampi.mpi.Op.MAX_LOC;
            case REPLACE -> io.github.panampi.mpi.Op.REPLACE;
            case NO_OP -> io.github.panampi.mpi.Op.NO_OP;
            case USER -> user(Objects.requireNonNull(function), type);
        };
    }

    boolean ignoresOperand() {
        return kind == Kind.NO_OP;
    }

    private interface Logic {
        boolean of(boolean left, boolean right);
    }

    /** As in C, an integer is true unless it is zero. */
    private static io.github.panampi.mpi.Op logical(Datatype type, io.github.panampi.mpi.Op ofBooleans, Logic logic) {
        if (Type.BOOLEAN.equals(type.leaf())) {
            return ofBooleans;
        }
        return Type.LONG.equals(type.leaf())
                ? io.github.panampi.mpi.Op.ofLongs((a, b) -> logic.of(a != 0, b != 0) ? 1 : 0)
                        .commutative()
                : io.github.panampi.mpi.Op.ofInts((a, b) -> logic.of(a != 0, b != 0) ? 1 : 0)
                        .commutative();
    }

    private static io.github.panampi.mpi.Op complexProduct(Datatype type) {
        boolean single = type.unit().equals(Type.FLOAT);
        long size = type.unit().dataSize();
        return io.github.panampi.mpi.Op.ofMemory((left, right, _) -> {
                    for (long i = 0; i < right.byteSize() / size; i += 2) {
                        double a = part(left, i, single);
                        double b = part(left, i + 1, single);
                        double c = part(right, i, single);
                        double d = part(right, i + 1, single);
                        setPart(right, i, single, a * c - b * d);
                        setPart(right, i + 1, single, a * d + b * c);
                    }
                })
                .commutative();
    }

    private static double part(MemorySegment numbers, long index, boolean single) {
        return single
                ? numbers.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, index)
                : numbers.getAtIndex(ValueLayout.JAVA_DOUBLE_UNALIGNED, index);
    }

    private static void setPart(MemorySegment numbers, long index, boolean single, double value) {
        if (single) {
            numbers.setAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, index, (float) value);
        } else {
            numbers.setAtIndex(ValueLayout.JAVA_DOUBLE_UNALIGNED, index, value);
        }
    }

    private io.github.panampi.mpi.Op user(UserFunction user, Datatype type) {
        var op = io.github.panampi.mpi.Op.ofMemory((left, right, count) -> {
            try {
                user.apply(left, right, count, type);
            } catch (MPIException | RuntimeException e) {
                throw new Errors.UserFailure(e);
            }
        });
        return commutative ? op.commutative() : op;
    }
}
