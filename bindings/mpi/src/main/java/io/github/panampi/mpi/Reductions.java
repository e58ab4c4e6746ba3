package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Collective operations that combine the ranks' values, element by element. Every rank passes the same operation, and
 * buffers of the same type and count.
 */
public sealed interface Reductions permits Comm {
    /** Gives every rank the combination of all ranks' data ({@code MPI_Allreduce}). */
    default void allReduce(Buf<?> data, Buf<?> result, Op op) {
        Reducing.toAll(communicator(), data, result, op);
    }

    /** Replaces every rank's data with the combination of all ({@code MPI_Allreduce} with {@code MPI_IN_PLACE}). */
    default void allReduceInPlace(Buf<?> data, Op op) {
        Reducing.toAllInPlace(communicator(), data, op);
    }

    /** Returns the combination of all ranks' values ({@code MPI_Allreduce}). */
    default int allReduce(int value, Op op) {
        return (int) Scalars.allReduce(communicator(), Type.INT, value, op);
    }

    /** Returns the combination of all ranks' values ({@code MPI_Allreduce}). */
    default long allReduce(long value, Op op) {
        return Scalars.allReduce(communicator(), Type.LONG, value, op);
    }

    /** Returns the combination of all ranks' values ({@code MPI_Allreduce}). */
    default double allReduce(double value, Op op) {
        return Double.longBitsToDouble(
                Scalars.allReduce(communicator(), Type.DOUBLE, Double.doubleToRawLongBits(value), op));
    }

    /** Returns the combination of all ranks' values ({@code MPI_Allreduce}). */
    default boolean allReduce(boolean value, Op op) {
        return Scalars.allReduce(communicator(), Type.BOOLEAN, value ? 1 : 0, op) != 0;
    }

    /**
     * Gives the root the combination of all ranks' data ({@code MPI_Reduce}).
     *
     * @param result ignored, and may be null, on the other ranks
     */
    default void reduce(Buf<?> data, @Nullable Buf<?> result, Op op, int root) {
        Reducing.toRoot(communicator(), data, result, op, root);
    }

    /** Replaces the root's data with the combination of all ({@code MPI_Reduce} with {@code MPI_IN_PLACE}). */
    default void reduceInPlace(Buf<?> data, Op op, int root) {
        Reducing.toRootInPlace(communicator(), data, op, root);
    }

    /** Returns the combination of all ranks' values on the root, and nothing elsewhere ({@code MPI_Reduce}). */
    default OptionalInt reduce(int value, Op op, int root) {
        int[] data = {value};
        reduceInPlace(Buf.of(data), op, root);
        return communicator().rank() == root ? OptionalInt.of(data[0]) : OptionalInt.empty();
    }

    /** Returns the combination of all ranks' values on the root, and nothing elsewhere ({@code MPI_Reduce}). */
    default OptionalLong reduce(long value, Op op, int root) {
        long[] data = {value};
        reduceInPlace(Buf.of(data), op, root);
        return communicator().rank() == root ? OptionalLong.of(data[0]) : OptionalLong.empty();
    }

    /** Returns the combination of all ranks' values on the root, and nothing elsewhere ({@code MPI_Reduce}). */
    default OptionalDouble reduce(double value, Op op, int root) {
        double[] data = {value};
        reduceInPlace(Buf.of(data), op, root);
        return communicator().rank() == root ? OptionalDouble.of(data[0]) : OptionalDouble.empty();
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
