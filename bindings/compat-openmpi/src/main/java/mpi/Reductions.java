package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Pieces;
import java.nio.Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The collective operations of a {@link Comm} that combine the ranks' values. */
abstract class Reductions extends Neighborhoods {
    Reductions(Errors errors) {
        super(errors);
    }

    /** Combines the ranks' data at the root ({@code MPI_Reduce}). */
    public void reduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        errors.run(() -> {
            Buf<?> result = isRoot(root) ? op.view(recvbuf, count, type) : null;
            typed().reduce(operand(sendbuf, result, count, type, op, root), result, op.typed(type, errors), root(root));
        });
    }

    /** Starts a {@link #reduce(Object, Object, int, Datatype, Op, int)} ({@code MPI_Ireduce}). */
    public Request iReduce(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        return start(() -> {
            Buf<?> result = isRoot(root) ? op.view(recvbuf, count, type) : null;
            return later().reduce(
                            operand(sendbuf, result, count, type, op, root),
                            result,
                            op.typed(type, errors),
                            root(root));
        });
    }

    /** Reduces in place: the result replaces the root's data ({@code MPI_Reduce}). */
    public void reduce(Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        errors.run(() -> typed().reduceInPlace(op.view(buf, count, type), op.typed(type, errors), root(root)));
    }

    /** Starts a {@link #reduce(Object, int, Datatype, Op, int)} ({@code MPI_Ireduce}). */
    public Request iReduce(Buffer buf, int count, Datatype type, Op op, int root) throws MPIException {
        return start(() -> later().reduceInPlace(op.view(buf, count, type), op.typed(type, errors), root(root)));
    }

    /** Combines the ranks' data on all of them ({@code MPI_Allreduce}). */
    public void allReduce(Object sendbuf, Object recvbuf, int count, Datatype type, Op op) throws MPIException {
        try {
            Buf<?> result = op.view(recvbuf, count, type);
            typed().allReduce(op.apart(sendbuf, count, type, result), result, op.typed(type, errors));
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    /** Starts a {@link #allReduce(Object, Object, int, Datatype, Op)} ({@code MPI_Iallreduce}). */
    public Request iAllReduce(Buffer sendbuf, Buffer recvbuf, int count, Datatype type, Op op) throws MPIException {
        return start(() -> {
            Buf<?> result = op.view(recvbuf, count, type);
            return later().allReduce(op.apart(sendbuf, count, type, result), result, op.typed(type, errors));
        });
    }

    /** Does the same in place ({@code MPI_Allreduce}). */
    public void allReduce(Object buf, int count, Datatype type, Op op) throws MPIException {
        try {
            typed().allReduceInPlace(op.view(buf, count, type), op.typed(type, errors));
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    /** Starts a {@link #allReduce(Object, int, Datatype, Op)} ({@code MPI_Iallreduce}). */
    public Request iAllReduce(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return start(() -> later().allReduceInPlace(op.view(buf, count, type), op.typed(type, errors)));
    }

    /** Combines the ranks' data, and gives each rank as much of the result as its count says ({@code MPI_Reduce_scatter}). */
    public void reduceScatter(Object sendbuf, Object recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        errors.run(() -> {
            Pieces<?> shares = shares(sendbuf, recvcounts, type, op);
            Buf<?> result = op.view(recvbuf, recvcounts[typed().rank()], type);
            typed().reduceScatterV(Copies.apart(shares, op.operands(type), result), result, op.typed(type, errors));
        });
    }

    /** Starts a {@link #reduceScatter(Object, Object, int[], Datatype, Op)} ({@code MPI_Ireduce_scatter}). */
    public Request iReduceScatter(Buffer sendbuf, Buffer recvbuf, int[] recvcounts, Datatype type, Op op)
            throws MPIException {
        return start(() -> {
            Pieces<?> shares = shares(sendbuf, recvcounts, type, op);
            Buf<?> result = op.view(recvbuf, recvcounts[typed().rank()], type);
            return later().reduceScatterV(
                            Copies.apart(shares, op.operands(type), result), result, op.typed(type, errors));
        });
    }

    /** Does the same in place, with the result at the start of the buffer ({@code MPI_Reduce_scatter}). */
    public void reduceScatter(Object buf, int[] counts, Datatype type, Op op) throws MPIException {
        errors.run(() -> typed().reduceScatterVInPlace(shares(buf, counts, type, op), op.typed(type, errors)));
    }

    /** Starts a {@link #reduceScatter(Object, int[], Datatype, Op)} ({@code MPI_Ireduce_scatter}). */
    public Request iReduceScatter(Buffer buf, int[] counts, Datatype type, Op op) throws MPIException {
        return start(() -> later().reduceScatterVInPlace(shares(buf, counts, type, op), op.typed(type, errors)));
    }

    /** Combines the ranks' data, and gives each rank an equal share ({@code MPI_Reduce_scatter_block}). */
    public void reduceScatterBlock(Object sendbuf, Object recvbuf, int recvcount, Datatype type, Op op)
            throws MPIException {
        errors.run(() -> {
            Buf<?> result = op.view(recvbuf, recvcount, type);
            Buf<?> data = op.apart(sendbuf, (long) recvcount * typed().size(), type, result);
            typed().reduceScatter(data, result, op.typed(type, errors));
        });
    }

    /** Starts a {@link #reduceScatterBlock(Object, Object, int, Datatype, Op)} ({@code MPI_Ireduce_scatter_block}). */
    public Request iReduceScatterBlock(Buffer sendbuf, Buffer recvbuf, int recvcount, Datatype type, Op op)
            throws MPIException {
        return start(() -> {
            Buf<?> result = op.view(recvbuf, recvcount, type);
            Buf<?> data = op.apart(sendbuf, (long) recvcount * typed().size(), type, result);
            return later().reduceScatter(data, result, op.typed(type, errors));
        });
    }

    /** Does the same in place, with the result at the start of the buffer ({@code MPI_Reduce_scatter_block}). */
    public void reduceScatterBlock(Object buf, int count, Datatype type, Op op) throws MPIException {
        errors.run(() -> typed().reduceScatterInPlace(
                        op.view(buf, (long) count * typed().size(), type), op.typed(type, errors)));
    }

    /** Starts a {@link #reduceScatterBlock(Object, int, Datatype, Op)} ({@code MPI_Ireduce_scatter_block}). */
    public Request iReduceScatterBlock(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return start(() -> later().reduceScatterInPlace(
                        op.view(buf, (long) count * typed().size(), type), op.typed(type, errors)));
    }

    /** The root's group of an intercommunicator gives no data. */
    private Buf<?> operand(@Nullable Object buffer, @Nullable Buf<?> result, int count, Datatype type, Op op, int root)
            throws MPIException {
        if (root(root) < 0) {
            return result == null ? op.view(null, 0, type) : result;
        }
        return op.apart(buffer, count, type, result);
    }

    private Pieces<?> shares(Object buffer, int[] counts, Datatype type, Op op) throws MPIException {
        long[] lengths = Views.oneEach("counts", counts, typed().size());
        return Pieces.of(op.view(buffer, Arrays.stream(lengths).sum(), type), lengths);
    }
}
