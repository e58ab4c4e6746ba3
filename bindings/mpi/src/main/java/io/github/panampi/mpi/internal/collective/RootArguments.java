package io.github.panampi.mpi.internal.collective;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.datatype.PackedType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * What gather and scatter share. Only the root has the whole. A rank has no piece if it is a root that works in place,
 * or belongs to the root's group of an intercommunicator.
 */
final class RootArguments {
    private RootArguments() {}

    /** Returns this rank's piece, if it takes part with one. */
    static @Nullable Region<?> ownPiece(Communicator comm, Buf<?> piece, int root) {
        Region<?> region = Region.of(piece);
        return comm.isInter() && root < 0 ? null : region;
    }

    /** Tells whether this rank is the root of an operation in place. */
    static boolean inPlace(Communicator comm, int root) {
        comm.requireIntra("An operation in place");
        return comm.isRoot(root);
    }

    /** Checks the arguments, and returns the count of each of the whole's pieces. */
    static long checkEqual(Communicator comm, @Nullable Region<?> piece, @Nullable Region<?> whole) {
        // Without the _c functions a library may multiply in an int. Every rank refuses, so none is left waiting.
        Buffers.checkCount(whole == null ? (piece == null ? 0 : piece.count()) * comm.size() : count(whole));
        if (whole == null) {
            return 0;
        }
        if (piece != null) {
            Buffers.checkPieces(piece, whole, comm.size());
        }
        return PackedType.count(whole, Buffers.pieceCount(whole, comm.peerCount()));
    }

    /** Checks the arguments, and tells whether they need the {@code _c} function. */
    static boolean checkVarying(Communicator comm, @Nullable Region<?> piece, @Nullable PieceLayout<?> pieces) {
        if (piece != null && pieces != null) {
            Buffers.checkSizes(pieces.piece(comm.rank()), piece, 1);
            pieces.checkApart(piece);
        }
        return Buffers.checkCount(Math.max(count(piece), pieces == null ? 0 : count(pieces.span())));
    }

    static MemorySegment noPiece(Communicator comm) {
        return comm.isInter() ? MemorySegment.NULL : Sentinels.IN_PLACE;
    }

    /** Returns the count that the library is given.*/
    static long count(@Nullable Region<?> buffer) {
        return buffer == null ? 0 : PackedType.count(buffer);
    }
}
