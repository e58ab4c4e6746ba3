package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.memory.Type;

/**
 * How a reduction combines two values.
 *
 * <p>The predefined operations mean what Java's operators do: bytes are signed, chars are not, and integers wrap around.
 * The order in which floating-point values are combined is the library's, as is the minimum or maximum with a NaN.
 */
public final class Op {
    /** {@code a + b} ({@code MPI_SUM}). */
    public static final Op SUM = new Op(BuiltIn.SUM);
    /** {@code a * b} ({@code MPI_PROD}). */
    public static final Op PROD = new Op(BuiltIn.PROD);
    /** The smaller ({@code MPI_MIN}). */
    public static final Op MIN = new Op(BuiltIn.MIN);
    /** The larger ({@code MPI_MAX}). */
    public static final Op MAX = new Op(BuiltIn.MAX);
    /** {@code a & b}, of integers ({@code MPI_BAND}) or booleans ({@code MPI_LAND}). */
    public static final Op AND = new Op(BuiltIn.AND);
    /** {@code a | b}, of integers ({@code MPI_BOR}) or booleans ({@code MPI_LOR}). */
    public static final Op OR = new Op(BuiltIn.OR);
    /** {@code a ^ b}, of integers ({@code MPI_BXOR}) or booleans ({@code MPI_LXOR}). */
    public static final Op XOR = new Op(BuiltIn.XOR);

    private final BuiltIn builtIn;

    private Op(BuiltIn builtIn) {
        this.builtIn = builtIn;
    }

    /** Returns the native operation for elements of a type, valid for the length of the call. */
    long handle(Call call, Type<?> type) {
        if (!builtIn.appliesTo(type)) {
            throw refuse(this + " does not apply to elements of type " + type);
        }
        return builtIn.handle(type);
    }

    @Override
    public String toString() {
        return "Op." + builtIn;
    }
}
