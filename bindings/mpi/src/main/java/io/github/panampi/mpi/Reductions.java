package io.github.panampi.mpi;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.collective.FastAllReduce;
import io.github.panampi.mpi.internal.collective.Form;
import io.github.panampi.mpi.internal.collective.PieceLayout;
import io.github.panampi.mpi.internal.collective.Reduce;
import io.github.panampi.mpi.internal.collective.ReductionKind;
import io.github.panampi.mpi.internal.collective.SingleValues;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.op.ReductionOp;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Collective operations that combine the ranks' values, element by element. Every rank passes the same operation, and
 * buffers of the same type and count.
 *
 * <p>On an intercommunicator each group gets the combination of the other group's data. Roots are named as for {@link
 * Collectives}, and the root's group still passes buffers of the right type and count. There are no scans there.
 */
public sealed interface Reductions permits Comm {
    /** Gives every rank the combination of all ranks' data ({@code MPI_Allreduce}). */
    default void allReduce(Buf<?> data, Buf<?> result, Op op) {
        FastAllReduce.allReduce(communicator(), data, result, (ReductionOp) op);
    }

    /** Returns the combination of all ranks' values ({@code MPI_Allreduce}). */
    default int allReduce(int value, Op op) {
        return (int) FastAllReduce.allReduce(communicator(), Type.INT, value, (ReductionOp) op);
    }

    /** Returns the combination of all ranks' values ({@code MPI_Allreduce}). */
    default long allReduce(long value, Op op) {
        return FastAllReduce.allReduce(communicator(), Type.LONG, value, (ReductionOp) op);
    }

    /** Returns the combination of all ranks' values ({@code MPI_Allreduce}). */
    default double allReduce(double value, Op op) {
        return Double.longBitsToDouble(FastAllReduce.allReduce(
                communicator(), Type.DOUBLE, Double.doubleToRawLongBits(value), (ReductionOp) op));
    }

    /** Returns the combination of all ranks' values ({@code MPI_Allreduce}). */
    default boolean allReduce(boolean value, Op op) {
        return SingleValues.reduce(communicator(), ReductionKind.TO_ALL, Type.BOOLEAN, value ? 1 : 0, (ReductionOp) op)
                != 0;
    }

    /** Returns the combination of all ranks' records, such as a minimum with its location ({@code MPI_Allreduce}). */
    default <T extends Record> T allReduce(T value, Op op) {
        return SingleValues.allReduce(communicator(), value, (ReductionOp) op);
    }

    /** Replaces every rank's data with the combination of all ({@code MPI_Allreduce} with {@code MPI_IN_PLACE}). */
    default void allReduceInPlace(Buf<?> data, Op op) {
        Reduce.toEach(Form.BLOCKING, communicator(), ReductionKind.TO_ALL, data, null, (ReductionOp) op);
    }

    /** Gives the root the combination of all ranks' data; the others may pass a null result ({@code MPI_Reduce}). */
    default void reduce(Buf<?> data, @Nullable Buf<?> result, Op op, int root) {
        Reduce.toRoot(Form.BLOCKING, communicator(), data, result, (ReductionOp) op, root);
    }

    /** Returns the combination of all ranks' values on the root, and nothing elsewhere ({@code MPI_Reduce}). */
    default OptionalInt reduce(int value, Op op, int root) {
        long bits = SingleValues.reduceToRoot(communicator(), Type.INT, value, (ReductionOp) op, root);
        return communicator().isRoot(root) ? OptionalInt.of((int) bits) : OptionalInt.empty();
    }

    /** Returns the combination of all ranks' values on the root, and nothing elsewhere ({@code MPI_Reduce}). */
    default OptionalLong reduce(long value, Op op, int root) {
        long bits = SingleValues.reduceToRoot(communicator(), Type.LONG, value, (ReductionOp) op, root);
        return communicator().isRoot(root) ? OptionalLong.of(bits) : OptionalLong.empty();
    }

    /** Returns the combination of all ranks' values on the root, and nothing elsewhere ({@code MPI_Reduce}). */
    default OptionalDouble reduce(double value, Op op, int root) {
        long bits = SingleValues.reduceToRoot(
                communicator(), Type.DOUBLE, Double.doubleToRawLongBits(value), (ReductionOp) op, root);
        return communicator().isRoot(root) ? OptionalDouble.of(Double.longBitsToDouble(bits)) : OptionalDouble.empty();
    }

    /** Replaces the root's data with the combination of all ({@code MPI_Reduce} with {@code MPI_IN_PLACE}). */
    default void reduceInPlace(Buf<?> data, Op op, int root) {
        Reduce.toRootInPlace(Form.BLOCKING, communicator(), data, (ReductionOp) op, root);
    }

    /** Gives each rank the combination of the lower ranks' data and its own ({@code MPI_Scan}). */
    default void scan(Buf<?> data, Buf<?> result, Op op) {
        Reduce.toEach(Form.BLOCKING, communicator(), ReductionKind.SCAN, data, Region.of(result), (ReductionOp) op);
    }

    /** Returns the combination of the lower ranks' values and this one's ({@code MPI_Scan}). */
    default int scan(int value, Op op) {
        return (int) SingleValues.reduce(communicator(), ReductionKind.SCAN, Type.INT, value, (ReductionOp) op);
    }

    /** Returns the combination of the lower ranks' values and this one's ({@code MPI_Scan}). */
    default long scan(long value, Op op) {
        return SingleValues.reduce(communicator(), ReductionKind.SCAN, Type.LONG, value, (ReductionOp) op);
    }

    /** Returns the combination of the lower ranks' values and this one's ({@code MPI_Scan}). */
    default double scan(double value, Op op) {
        return Double.longBitsToDouble(SingleValues.reduce(
                communicator(), ReductionKind.SCAN, Type.DOUBLE, Double.doubleToRawLongBits(value), (ReductionOp) op));
    }

    /**
     * Replaces each rank's data with the combination of the lower ranks' and its own ({@code MPI_Scan} with
     * {@code MPI_IN_PLACE}).
     */
    default void scanInPlace(Buf<?> data, Op op) {
        Reduce.toEach(Form.BLOCKING, communicator(), ReductionKind.SCAN, data, null, (ReductionOp) op);
    }

    /**
     * Gives each rank the combination of the lower ranks' data, and leaves rank 0's result alone ({@code MPI_Exscan}).
     */
    default void exclusiveScan(Buf<?> data, Buf<?> result, Op op) {
        Reduce.toEach(
                Form.BLOCKING, communicator(), ReductionKind.EXCLUSIVE_SCAN, data, Region.of(result), (ReductionOp) op);
    }

    /** Returns the combination of the lower ranks' values, and nothing on rank 0 ({@code MPI_Exscan}). */
    default OptionalInt exclusiveScan(int value, Op op) {
        long bits =
                SingleValues.reduce(communicator(), ReductionKind.EXCLUSIVE_SCAN, Type.INT, value, (ReductionOp) op);
        return communicator().rank() > 0 ? OptionalInt.of((int) bits) : OptionalInt.empty();
    }

    /** Returns the combination of the lower ranks' values, and nothing on rank 0 ({@code MPI_Exscan}). */
    default OptionalLong exclusiveScan(long value, Op op) {
        long bits =
                SingleValues.reduce(communicator(), ReductionKind.EXCLUSIVE_SCAN, Type.LONG, value, (ReductionOp) op);
        return communicator().rank() > 0 ? OptionalLong.of(bits) : OptionalLong.empty();
    }

    /** Returns the combination of the lower ranks' values, and nothing on rank 0 ({@code MPI_Exscan}). */
    default OptionalDouble exclusiveScan(double value, Op op) {
        long bits = SingleValues.reduce(
                communicator(),
                ReductionKind.EXCLUSIVE_SCAN,
                Type.DOUBLE,
                Double.doubleToRawLongBits(value),
                (ReductionOp) op);
        return communicator().rank() > 0 ? OptionalDouble.of(Double.longBitsToDouble(bits)) : OptionalDouble.empty();
    }

    /**
     * Replaces the data with the combination of the lower ranks', except on rank 0 ({@code MPI_Exscan} with
     * {@code MPI_IN_PLACE}).
     */
    default void exclusiveScanInPlace(Buf<?> data, Op op) {
        Reduce.toEach(Form.BLOCKING, communicator(), ReductionKind.EXCLUSIVE_SCAN, data, null, (ReductionOp) op);
    }

    /**
     * Gives rank {@code i} the combination of all ranks' piece {@code i}; the pieces are equal
     * ({@code MPI_Reduce_scatter_block}).
     */
    default void reduceScatter(Buf<?> pieces, Buf<?> result, Op op) {
        Reduce.scatter(Form.BLOCKING, communicator(), pieces, Region.of(result), (ReductionOp) op);
    }

    /**
     * Leaves this rank's combined piece at the start of the buffer, and the rest undefined
     * ({@code MPI_Reduce_scatter_block} with {@code MPI_IN_PLACE}).
     */
    default void reduceScatterInPlace(Buf<?> pieces, Op op) {
        Reduce.scatter(Form.BLOCKING, communicator(), pieces, null, (ReductionOp) op);
    }

    /**
     * Gives rank {@code i} the combination of all ranks' piece {@code i}; the pieces follow each other
     * ({@code MPI_Reduce_scatter}).
     */
    default void reduceScatterV(Pieces<?> pieces, Buf<?> result, Op op) {
        Reduce.scatterVarying(
                Form.BLOCKING, communicator(), (PieceLayout<?>) pieces, Region.of(result), (ReductionOp) op);
    }

    /**
     * Leaves this rank's combined piece at the start of the buffer, and the rest undefined ({@code MPI_Reduce_scatter}
     * with {@code MPI_IN_PLACE}).
     */
    default void reduceScatterVInPlace(Pieces<?> pieces, Op op) {
        Reduce.scatterVarying(Form.BLOCKING, communicator(), (PieceLayout<?>) pieces, null, (ReductionOp) op);
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
