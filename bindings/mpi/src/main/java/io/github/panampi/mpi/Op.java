package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.collective.Reduce;
import io.github.panampi.mpi.internal.op.OpFunction;
import io.github.panampi.mpi.internal.op.PredefinedOp;
import io.github.panampi.mpi.internal.op.ReductionOp;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;

/**
 * How a reduction combines two values.
 *
 * <p>The predefined operations mean what Java's operators do: bytes are signed, chars are not, and integers wrap around.
 * The order in which floating-point values are combined is the library's. Their minimum and maximum are those of {@link
 * Math#min} and {@link Math#max}, for a NaN and -0.0 too. Where ranks in other languages may take part, and in a window, the
 * library compares the values, and a NaN is refused.
 *
 * <p>{@link #SUM}, {@link #MIN} and {@link #MAX} also apply to a record of numbers, component by component. No library can
 * do that, nor take a location that is a long, so these need Java on all ranks, and do not work in a window.
 *
 * <p>An operation made from a function is a plain value, with nothing to close. The function must be associative, and
 * must not call MPI. Its left operand comes from the lower ranks, unless it is declared {@link #commutative}. If it
 * throws, the reduction throws the same exception on that rank, and an {@link MpiException} on each other rank whose
 * result is lost; those ranks' result buffers stay as they were.
 */
@SuppressWarnings("ClassInitializationDeadlock") // Only this class makes the first object of its subclass.
public abstract sealed class Op permits ReductionOp {
    /** For the one implementation. */
    protected Op() {}

    /** {@code a + b} ({@code MPI_SUM}). */
    public static final Op SUM = new ReductionOp(PredefinedOp.SUM);

    /** {@code a * b} ({@code MPI_PROD}). */
    public static final Op PROD = new ReductionOp(PredefinedOp.PROD);

    /** The smaller ({@code MPI_MIN}). */
    public static final Op MIN = new ReductionOp(PredefinedOp.MIN);

    /** The larger ({@code MPI_MAX}). */
    public static final Op MAX = new ReductionOp(PredefinedOp.MAX);

    /** {@code a & b}, of integers ({@code MPI_BAND}) or booleans ({@code MPI_LAND}). */
    public static final Op AND = new ReductionOp(PredefinedOp.AND);

    /** {@code a | b}, of integers ({@code MPI_BOR}) or booleans ({@code MPI_LOR}). */
    public static final Op OR = new ReductionOp(PredefinedOp.OR);

    /** {@code a ^ b}, of integers ({@code MPI_BXOR}) or booleans ({@code MPI_LXOR}). */
    public static final Op XOR = new ReductionOp(PredefinedOp.XOR);

    /**
     * The smaller value with its location, and the lower location on a tie ({@code MPI_MINLOC}). It applies to any
     * record or layout of a short, int, long, float or double followed by an int or a long.
     */
    public static final Op MIN_LOC = new ReductionOp(PredefinedOp.MIN_LOC);

    /** The larger value with its location, as for {@link #MIN_LOC} ({@code MPI_MAXLOC}). */
    public static final Op MAX_LOC = new ReductionOp(PredefinedOp.MAX_LOC);

    /** The new value, in one-sided operations only ({@code MPI_REPLACE}). */
    public static final Op REPLACE = new ReductionOp(PredefinedOp.REPLACE);

    /** The old value, in one-sided operations that fetch only ({@code MPI_NO_OP}). */
    public static final Op NO_OP = new ReductionOp(PredefinedOp.NO_OP);

    /** A function on runs of elements in native memory, as C's {@code MPI_User_function}. */
    @FunctionalInterface
    public interface MemoryFunction {
        /**
         * Replaces each of the {@code count} elements of {@code right} with the combination of {@code left}'s and its
         * own. The items of a datatype come whole, with their elements side by side. The segments are valid only
         * during the call.
         */
        void combine(MemorySegment left, MemorySegment right, int count);
    }

    /**
     * Returns an operation on ints ({@code MPI_Op_create}). It also applies to bytes, shorts and chars, whose results are
     * narrowed as by a cast, and to booleans as 0 and 1.
     */
    public static Op ofInts(IntBinaryOperator function) {
        return new ReductionOp(new OpFunction.OfInts(Objects.requireNonNull(function, "function")), false);
    }

    /** Returns an operation on longs ({@code MPI_Op_create}). */
    public static Op ofLongs(LongBinaryOperator function) {
        return new ReductionOp(new OpFunction.OfLongs(Objects.requireNonNull(function, "function")), false);
    }

    /** Returns an operation on doubles, and on floats, whose results are rounded ({@code MPI_Op_create}). */
    public static Op ofDoubles(DoubleBinaryOperator function) {
        return new ReductionOp(new OpFunction.OfDoubles(Objects.requireNonNull(function, "function")), false);
    }

    /** Returns an operation on records ({@code MPI_Op_create}). */
    public static <T extends Record> Op of(Class<T> record, BinaryOperator<T> function) {
        return new ReductionOp(
                new OpFunction.OfRecords<>(Type.of(record), Objects.requireNonNull(function, "function")), false);
    }

    /** Returns an operation on the memory of elements of any type ({@code MPI_Op_create}). */
    public static Op ofMemory(MemoryFunction function) {
        return new ReductionOp(new OpFunction.OfMemory(Objects.requireNonNull(function, "function")), false);
    }

    /** Returns this function as an operation whose operands the library may swap, which can be faster. */
    public abstract Op commutative();

    /** Tells whether the library may swap the operands ({@code MPI_Op_commutative}). */
    public abstract boolean isCommutative();

    /**
     * Replaces each element of {@code right} with the combination of {@code left}'s and its own, on this rank alone
     * ({@code MPI_Reduce_local}).
     */
    public void combine(Buf<?> left, Buf<?> right) {
        Reduce.locally(left, right, (ReductionOp) this);
    }
}
