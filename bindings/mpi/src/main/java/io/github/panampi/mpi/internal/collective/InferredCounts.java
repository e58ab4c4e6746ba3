package io.github.panampi.mpi.internal.collective;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The blocking collectives that return new arrays. Where sizes vary, the ranks first tell each other the counts. */
public final class InferredCounts {
    private InferredCounts() {}

    public static <A> A gather(Communicator comm, Buf<A> piece, int root) {
        A pieces = piece.type().newArray(comm.isRoot(root) ? piece.count() * comm.peerCount() : 0);
        comm.gather(piece, Region.ofArray(piece.type(), pieces), root);
        return pieces;
    }

    public static <A> A allGather(Communicator comm, Peers peers, Buf<A> piece) {
        A pieces = piece.type().newArray(piece.count() * peers.sources(comm));
        EqualExchange.ALL_GATHER.run(
                Form.BLOCKING, comm, peers, Region.of(piece), Region.ofArray(piece.type(), pieces));
        return pieces;
    }

    public static <A> Pieces<A> gatherV(Communicator comm, Buf<A> piece, int root) {
        Pieces<A> pieces = PieceLayout.inNewArray(piece.type(), gather(comm, countOf(piece), root));
        comm.gatherV(piece, pieces, root);
        return pieces;
    }

    public static <A> A scatterV(Communicator comm, @Nullable Pieces<A> pieces, Type<A> type, int root) {
        long[] counts = comm.isRoot(root) ? countsOf(Buffers.atRoot(pieces), comm.peerCount()) : null;
        A piece = type.newArray(comm.scatter(counts, root));
        comm.scatterV(pieces, Region.ofArray(type, piece), root);
        return piece;
    }

    public static <A> Pieces<A> allGatherV(Communicator comm, Peers peers, Buf<A> piece) {
        Pieces<A> pieces = PieceLayout.inNewArray(piece.type(), allGather(comm, peers, countOf(piece)));
        AllGatherV.varying(Form.BLOCKING, comm, peers, Region.of(piece), (PieceLayout<?>) pieces);
        return pieces;
    }

    public static <A> Pieces<A> allToAllV(Communicator comm, Peers peers, Pieces<A> pieces) {
        Buf<long[]> sent = Buf.of(countsOf(pieces, peers.destinations(comm)));
        long[] counts = new long[peers.sources(comm)];
        if (peers == Peers.ALL) {
            comm.allToAll(sent, Buf.of(counts));
        } else {
            comm.neighborAllToAll(sent, Buf.of(counts));
        }
        Pieces<A> received = PieceLayout.inNewArray(pieces.buffer().type(), counts);
        if (peers == Peers.ALL) {
            comm.allToAllV(pieces, received);
        } else {
            comm.neighborAllToAllV(pieces, received);
        }
        return received;
    }

    /** Returns how many plain elements a buffer's items arrive as. */
    private static long elements(Region<?> piece) {
        return piece.dataSize() / piece.type().dataSize();
    }

    private static Buf<long[]> countOf(Buf<?> piece) {
        return Buf.of(new long[] {elements(Region.of(piece))});
    }

    private static long[] countsOf(Pieces<?> pieces, int peers) {
        Buffers.checkOneEach(pieces.size(), peers);
        long[] counts = new long[peers];
        Arrays.setAll(counts, i -> elements(Region.of(pieces.get(i))));
        return counts;
    }
}
