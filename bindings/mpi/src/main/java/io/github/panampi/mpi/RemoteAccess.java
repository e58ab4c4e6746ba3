package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.op.ReductionOp;
import io.github.panampi.mpi.internal.rma.MemoryWindow;
import io.github.panampi.mpi.internal.rma.WindowAccess;
import io.github.panampi.mpi.internal.rma.WindowFastPath;

/**
 * The operations on a {@link Window}. Each names a rank and an index in that rank's memory, and is checked against that
 * rank's size. A window of bytes takes buffers of any type, and other windows those of their own.
 *
 * <p>An operation only starts. Its buffers must be left alone, and its results are not there, until a flush or the end
 * of the epoch completes it. The forms that return a request are for lock epochs, and complete at this rank with their
 * request. An operation on {@link Comm#PROC_NULL} does nothing.
 *
 * <p>All throw {@link IllegalStateException} outside an epoch that covers the rank, and {@link
 * IndexOutOfBoundsException} if they would reach outside its memory.
 */
public sealed interface RemoteAccess permits Window, WindowAccess {
    /** Writes a buffer to a rank's memory ({@code MPI_Put}). */
    default void put(Buf<?> data, int rank, long index) {
        WindowFastPath.put(transfers(), data, rank, index);
    }

    /** Fills a buffer from a rank's memory ({@code MPI_Get}). */
    default void get(Buf<?> into, int rank, long index) {
        WindowFastPath.get(transfers(), into, rank, index);
    }

    /** Combines a buffer into a rank's memory with a predefined operation, each element atomically ({@code MPI_Accumulate}). */
    default void accumulate(Buf<?> data, int rank, long index, Op op) {
        transfers().start(WindowAccess.Kind.ACCUMULATE, data, null, rank, index, (ReductionOp) op);
    }

    /**
     * Accumulates, and fetches what was there before ({@code MPI_Get_accumulate}). With {@link Op#NO_OP}, it is an atomic
     * read, and {@code data} is ignored.
     */
    default void getAccumulate(Buf<?> data, Buf<?> before, int rank, long index, Op op) {
        transfers().start(WindowAccess.Kind.GET_ACCUMULATE, data, before, rank, index, (ReductionOp) op);
    }

    /** Does what {@link #getAccumulate} does, faster, for one element ({@code MPI_Fetch_and_op}). */
    default void fetchAndOp(Buf<?> value, Buf<?> before, int rank, long index, Op op) {
        transfers().start(WindowAccess.Kind.FETCH_AND_OP, value, before, rank, index, (ReductionOp) op);
    }

    /** Combines a value into one long, and returns what was there before. It flushes, so it needs a lock epoch. */
    default long fetchAndOp(long value, int rank, long index, Op op) {
        Synchronization window = transfers().lockedAt(rank);
        long[] before = new long[1];
        fetchAndOp(Buf.of(new long[] {value}), Buf.of(before), rank, index, op);
        window.flush(rank);
        return before[0];
    }

    /**
     * Atomically replaces one integer or boolean if it is the expected one, and fetches what was there before ({@code
     * MPI_Compare_and_swap}).
     */
    default void compareAndSwap(Buf<?> expected, Buf<?> value, Buf<?> before, int rank, long index) {
        transfers().swap(expected, value, before, rank, index);
    }

    /** Replaces one long if it is the expected one, and returns what was there. It flushes, so it needs a lock epoch. */
    default long compareAndSwap(long expected, long value, int rank, long index) {
        Synchronization window = transfers().lockedAt(rank);
        long[] before = new long[1];
        compareAndSwap(Buf.of(new long[] {expected}), Buf.of(new long[] {value}), Buf.of(before), rank, index);
        window.flush(rank);
        return before[0];
    }

    /** Starts a {@link #put}, whose buffer is free again when the request completes ({@code MPI_Rput}). */
    default Request rput(Buf<?> data, int rank, long index) {
        return transfers().request(WindowAccess.Kind.PUT, data, null, rank, index, null);
    }

    /** Starts a {@link #get}, whose buffer is filled when the request completes ({@code MPI_Rget}). */
    default Request rget(Buf<?> into, int rank, long index) {
        return transfers().request(WindowAccess.Kind.GET, null, into, rank, index, null);
    }

    /** Starts an {@link #accumulate} with a request ({@code MPI_Raccumulate}). */
    default Request raccumulate(Buf<?> data, int rank, long index, Op op) {
        return transfers().request(WindowAccess.Kind.ACCUMULATE, data, null, rank, index, (ReductionOp) op);
    }

    /** Starts a {@link #getAccumulate} with a request ({@code MPI_Rget_accumulate}). */
    default Request rgetAccumulate(Buf<?> data, Buf<?> before, int rank, long index, Op op) {
        return transfers().request(WindowAccess.Kind.GET_ACCUMULATE, data, before, rank, index, (ReductionOp) op);
    }

    private WindowAccess transfers() {
        return this instanceof MemoryWindow<?> window ? window.transfers : (WindowAccess) this;
    }
}
