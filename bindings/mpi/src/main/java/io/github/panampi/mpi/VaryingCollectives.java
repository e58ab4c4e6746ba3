package io.github.panampi.mpi;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.collective.AllGatherV;
import io.github.panampi.mpi.internal.collective.AllToAllV;
import io.github.panampi.mpi.internal.collective.AllToAllW;
import io.github.panampi.mpi.internal.collective.Form;
import io.github.panampi.mpi.internal.collective.Gather;
import io.github.panampi.mpi.internal.collective.InferredCounts;
import io.github.panampi.mpi.internal.collective.Peers;
import io.github.panampi.mpi.internal.collective.PieceLayout;
import io.github.panampi.mpi.internal.collective.Scatter;
import io.github.panampi.mpi.internal.comm.Communicator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Collectives} whose pieces differ in size.
 *
 * <p>Each has a form that fills {@link Pieces} whose sizes the receiver knows, and one that returns what arrives in a
 * new array. The latter costs one more collective operation, which passes the counts, and every rank must use it.
 */
public sealed interface VaryingCollectives permits Comm {
    /** Collects every rank's piece on the root ({@code MPI_Gatherv}). */
    default void gatherV(Buf<?> piece, @Nullable Pieces<?> pieces, int root) {
        Gather.varying(Form.BLOCKING, communicator(), piece, (PieceLayout<?>) pieces, root);
    }

    /** Returns every rank's piece on the root, and no pieces elsewhere ({@code MPI_Gather}, {@code MPI_Gatherv}). */
    default <A> Pieces<A> gatherV(Buf<A> piece, int root) {
        return InferredCounts.gatherV(communicator(), piece, root);
    }

    /**
     * What a root whose own piece is in its place calls, while the others call {@code gatherV} ({@code MPI_Gatherv}
     * with {@code MPI_IN_PLACE}).
     */
    default void gatherVInPlace(Pieces<?> pieces) {
        Gather.varyingInPlace(Form.BLOCKING, communicator(), (PieceLayout<?>) pieces);
    }

    /** Collects every rank's piece on every rank ({@code MPI_Allgatherv}). */
    default void allGatherV(Buf<?> piece, Pieces<?> pieces) {
        AllGatherV.varying(Form.BLOCKING, communicator(), Peers.ALL, Region.of(piece), (PieceLayout<?>) pieces);
    }

    /** Returns every rank's piece ({@code MPI_Allgather}, {@code MPI_Allgatherv}). */
    default <A> Pieces<A> allGatherV(Buf<A> piece) {
        return InferredCounts.allGatherV(communicator(), Peers.ALL, piece);
    }

    /** Fills in the other ranks' pieces around this rank's own ({@code MPI_Allgatherv} with {@code MPI_IN_PLACE}). */
    default void allGatherVInPlace(Pieces<?> pieces) {
        AllGatherV.varying(Form.BLOCKING, communicator(), Peers.ALL, null, (PieceLayout<?>) pieces);
    }

    /** Gives every rank its piece of the root's ({@code MPI_Scatterv}). */
    default void scatterV(@Nullable Pieces<?> pieces, Buf<?> piece, int root) {
        Scatter.varying(Form.BLOCKING, communicator(), (PieceLayout<?>) pieces, piece, root);
    }

    /** Returns this rank's piece of the root's ({@code MPI_Scatter}, {@code MPI_Scatterv}). */
    default <A> A scatterV(@Nullable Pieces<A> pieces, Type<A> type, int root) {
        return InferredCounts.scatterV(communicator(), pieces, type, root);
    }

    /**
     * What a root that leaves its own piece in its place calls, while the others call {@code scatterV}
     * ({@code MPI_Scatterv} with {@code MPI_IN_PLACE}).
     */
    default void scatterVInPlace(Pieces<?> pieces) {
        Scatter.varyingInPlace(Form.BLOCKING, communicator(), (PieceLayout<?>) pieces);
    }

    /**
     * Sends piece {@code j} to rank {@code j}, and receives rank {@code i}'s as piece {@code i}
     * ({@code MPI_Alltoallv}).
     */
    default void allToAllV(Pieces<?> pieces, Pieces<?> received) {
        AllToAllV.varying(
                Form.BLOCKING, communicator(), Peers.ALL, (PieceLayout<?>) Objects.requireNonNull(pieces), (PieceLayout<
                                ?>)
                        received);
    }

    /**
     * Sends piece {@code j} to rank {@code j}, and returns what each rank sent ({@code MPI_Alltoall},
     * {@code MPI_Alltoallv}).
     */
    default <A> Pieces<A> allToAllV(Pieces<A> pieces) {
        return InferredCounts.allToAllV(communicator(), Peers.ALL, pieces);
    }

    /**
     * Replaces each piece sent with one of the same size from the same rank ({@code MPI_Alltoallv} with
     * {@code MPI_IN_PLACE}).
     */
    default void allToAllVInPlace(Pieces<?> pieces) {
        AllToAllV.varying(Form.BLOCKING, communicator(), Peers.ALL, null, (PieceLayout<?>) pieces);
    }

    /** Exchanges pieces that are buffers of their own, each of any type ({@code MPI_Alltoallw}). */
    default void allToAllW(List<? extends Buf<?>> pieces, List<? extends Buf<?>> received) {
        AllToAllW.exchange(Form.BLOCKING, communicator(), Peers.ALL, Objects.requireNonNull(pieces), received);
    }

    /**
     * Replaces each buffer sent with what the same rank sends back ({@code MPI_Alltoallw} with {@code MPI_IN_PLACE}).
     */
    default void allToAllWInPlace(List<? extends Buf<?>> pieces) {
        AllToAllW.exchange(Form.BLOCKING, communicator(), Peers.ALL, null, pieces);
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
