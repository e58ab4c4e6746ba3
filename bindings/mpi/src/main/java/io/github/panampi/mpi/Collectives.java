package io.github.panampi.mpi;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.collective.Broadcast;
import io.github.panampi.mpi.internal.collective.EqualExchange;
import io.github.panampi.mpi.internal.collective.Form;
import io.github.panampi.mpi.internal.collective.Gather;
import io.github.panampi.mpi.internal.collective.InferredCounts;
import io.github.panampi.mpi.internal.collective.Peers;
import io.github.panampi.mpi.internal.collective.Scatter;
import io.github.panampi.mpi.internal.collective.SingleValues;
import io.github.panampi.mpi.internal.comm.Communicator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collective operations that move data. Every rank of the {@link Comm} makes the same calls in the same order.
 *
 * <p>A buffer named {@code pieces} holds one equal piece for each rank, in rank order. One that only the root uses is
 * ignored, and may be null, on the other ranks.
 *
 * <p>On an intercommunicator data goes from one group to the other, and there is a piece for each remote rank. The root
 * names itself as {@link Comm#ROOT} and the rest of its group name {@link Comm#PROC_NULL}; that group's {@code piece} is
 * ignored. Nothing works in place there.
 */
public sealed interface Collectives permits Comm {
    /** Returns the collective operations in the form that starts one and returns its request. */
    default CollectiveRequests<Request> nonblocking() {
        return new CollectiveRequests<>(communicator(), Form::nonblocking);
    }

    /**
     * Returns the collective operations in the form that sets one up, to be started many times. Setting up is collective
     * too. They need {@link Feature#PERSISTENT_COLLECTIVES}.
     */
    default CollectiveRequests<PersistentRequest> persistent() {
        return persistent(Map.of());
    }

    /** Returns the operations of {@link #persistent()}, with hints for the library. */
    default CollectiveRequests<PersistentRequest> persistent(Map<String, String> hints) {
        Map<String, String> copy = Map.copyOf(hints);
        return new CollectiveRequests<>(communicator(), () -> Form.persistent(copy));
    }

    /** Returns once every rank has called it ({@code MPI_Barrier}). */
    default void barrier() {
        Broadcast.barrier(Form.BLOCKING, communicator());
    }

    /** Copies the root's data to every other rank's ({@code MPI_Bcast}). */
    default void broadcast(Buf<?> data, int root) {
        Broadcast.broadcast(Form.BLOCKING, communicator(), data, root);
    }

    /** Returns the root's value on every rank ({@code MPI_Bcast}). */
    default int broadcast(int value, int root) {
        return (int) SingleValues.broadcast(communicator(), Type.INT, value, root);
    }

    /** Returns the root's value on every rank ({@code MPI_Bcast}). */
    default long broadcast(long value, int root) {
        return SingleValues.broadcast(communicator(), Type.LONG, value, root);
    }

    /** Returns the root's value on every rank ({@code MPI_Bcast}). */
    default double broadcast(double value, int root) {
        return Double.longBitsToDouble(
                SingleValues.broadcast(communicator(), Type.DOUBLE, Double.doubleToRawLongBits(value), root));
    }

    /** Collects every rank's piece on the root ({@code MPI_Gather}). */
    default void gather(Buf<?> piece, @Nullable Buf<?> pieces, int root) {
        Gather.equal(Form.BLOCKING, communicator(), piece, pieces, root);
    }

    /**
     * Gathers on a root whose own piece is already in its place ({@code MPI_Gather} with {@code MPI_IN_PLACE}).
     *
     * @param data all the pieces on the root, and this rank's piece elsewhere
     */
    default void gatherInPlace(Buf<?> data, int root) {
        Gather.equalInPlace(Form.BLOCKING, communicator(), data, root);
    }

    /** Returns every rank's value on the root, and an empty array elsewhere ({@code MPI_Gather}). */
    default int[] gather(int value, int root) {
        return InferredCounts.gather(communicator(), Buf.of(new int[] {value}), root);
    }

    /** Returns every rank's value on the root, and an empty array elsewhere ({@code MPI_Gather}). */
    default long[] gather(long value, int root) {
        return InferredCounts.gather(communicator(), Buf.of(new long[] {value}), root);
    }

    /** Returns every rank's value on the root, and an empty array elsewhere ({@code MPI_Gather}). */
    default double[] gather(double value, int root) {
        return InferredCounts.gather(communicator(), Buf.of(new double[] {value}), root);
    }

    /** Collects every rank's piece on every rank ({@code MPI_Allgather}). */
    default void allGather(Buf<?> piece, Buf<?> pieces) {
        EqualExchange.ALL_GATHER.run(Form.BLOCKING, communicator(), Peers.ALL, Region.of(piece), pieces);
    }

    /** Fills in the other ranks' pieces around this rank's own ({@code MPI_Allgather} with {@code MPI_IN_PLACE}). */
    default void allGatherInPlace(Buf<?> pieces) {
        EqualExchange.ALL_GATHER.run(Form.BLOCKING, communicator(), Peers.ALL, null, pieces);
    }

    /** Returns every rank's value ({@code MPI_Allgather}). */
    default int[] allGather(int value) {
        return InferredCounts.allGather(communicator(), Peers.ALL, Buf.of(new int[] {value}));
    }

    /** Returns every rank's value ({@code MPI_Allgather}). */
    default long[] allGather(long value) {
        return InferredCounts.allGather(communicator(), Peers.ALL, Buf.of(new long[] {value}));
    }

    /** Returns every rank's value ({@code MPI_Allgather}). */
    default double[] allGather(double value) {
        return InferredCounts.allGather(communicator(), Peers.ALL, Buf.of(new double[] {value}));
    }

    /** Gives every rank its piece of the root's buffer ({@code MPI_Scatter}). */
    default void scatter(@Nullable Buf<?> pieces, Buf<?> piece, int root) {
        Scatter.equal(Form.BLOCKING, communicator(), pieces, piece, root);
    }

    /**
     * Scatters from a root that leaves its own piece in its place ({@code MPI_Scatter} with {@code MPI_IN_PLACE}).
     *
     * @param data all the pieces on the root, and room for this rank's piece elsewhere
     */
    default void scatterInPlace(Buf<?> data, int root) {
        Scatter.equalInPlace(Form.BLOCKING, communicator(), data, root);
    }

    /** Returns this rank's element of the root's array ({@code MPI_Scatter}). */
    default int scatter(int @Nullable [] values, int root) {
        int[] piece = new int[1];
        scatter(values == null ? null : Buf.of(values), Buf.of(piece), root);
        return piece[0];
    }

    /** Returns this rank's element of the root's array ({@code MPI_Scatter}). */
    default long scatter(long @Nullable [] values, int root) {
        long[] piece = new long[1];
        scatter(values == null ? null : Buf.of(values), Buf.of(piece), root);
        return piece[0];
    }

    /** Returns this rank's element of the root's array ({@code MPI_Scatter}). */
    default double scatter(double @Nullable [] values, int root) {
        double[] piece = new double[1];
        scatter(values == null ? null : Buf.of(values), Buf.of(piece), root);
        return piece[0];
    }

    /** Sends piece {@code j} to rank {@code j}, and receives rank {@code i}'s as piece {@code i} ({@code MPI_Alltoall}). */
    default void allToAll(Buf<?> pieces, Buf<?> received) {
        EqualExchange.ALL_TO_ALL.run(Form.BLOCKING, communicator(), Peers.ALL, Region.of(pieces), received);
    }

    /** Replaces the pieces sent with those received ({@code MPI_Alltoall} with {@code MPI_IN_PLACE}). */
    default void allToAllInPlace(Buf<?> pieces) {
        EqualExchange.ALL_TO_ALL.run(Form.BLOCKING, communicator(), Peers.ALL, null, pieces);
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
