package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Allgather;
import io.github.panampi.raw.neutral.Calls.MPI_Gather;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Collects the ranks' pieces. */
final class Gathering {
    private Gathering() {}

    static void toRoot(Communicator comm, Buf<?> pieceBuf, @Nullable Buf<?> piecesBuf, int root) {
        Region<?> piece = Region.of(pieceBuf);
        try (Call call = enter()) {
            MemorySegment to = MemorySegment.NULL;
            if (comm.rank() == root) {
                Region<?> pieces = Buffers.atRoot(piecesBuf);
                Buffers.checkPieces(piece, pieces, comm.size());
                to = call.out(pieces);
            }
            gather(call, comm, call.in(piece), to, piece.count(), Datatypes.of(call, piece), root);
        }
    }

    static void toRootInPlace(Communicator comm, Buf<?> buf, int root) {
        if (comm.rank() != root) {
            toRoot(comm, buf, null, root);
            return;
        }
        Region<?> pieces = Region.of(buf);
        long count = Buffers.pieceCount(pieces, comm.size());
        try (Call call = enter()) {
            gather(call, comm, Sentinels.IN_PLACE, call.inOut(pieces), count, Datatypes.of(call, pieces), root);
        }
    }

    static <A> A newArrayAtRoot(Communicator comm, Buf<A> piece, int root) {
        A pieces = piece.type().newArray(comm.rank() == root ? piece.count() * comm.size() : 0);
        toRoot(comm, piece, Region.ofArray(pieces), root);
        return pieces;
    }

    private static void gather(
            Call call, Communicator comm, MemorySegment from, MemorySegment to, long count, long type, int root) {
        check(MPI_Gather.call(from, count, type, to, count, type, comm.root(root), comm.handle(call)));
        call.copyBack();
    }

    static void toAll(Communicator comm, Buf<?> pieceBuf, Buf<?> piecesBuf) {
        Region<?> piece = Region.of(pieceBuf);
        Region<?> pieces = Region.of(piecesBuf);
        Buffers.checkPieces(piece, pieces, comm.size());
        try (Call call = enter()) {
            allGather(call, comm, call.in(piece), call.out(pieces), piece.count(), Datatypes.of(call, piece));
        }
    }

    static void toAllInPlace(Communicator comm, Buf<?> buf) {
        Region<?> pieces = Region.of(buf);
        long count = Buffers.pieceCount(pieces, comm.size());
        try (Call call = enter()) {
            allGather(call, comm, Sentinels.IN_PLACE, call.inOut(pieces), count, Datatypes.of(call, pieces));
        }
    }

    static <A> A newArrayAtAll(Communicator comm, Buf<A> piece) {
        A pieces = piece.type().newArray(piece.count() * comm.size());
        toAll(comm, piece, Region.ofArray(pieces));
        return pieces;
    }

    private static void allGather(
            Call call, Communicator comm, MemorySegment from, MemorySegment to, long count, long type) {
        check(MPI_Allgather.call(from, count, type, to, count, type, comm.handle(call)));
        call.copyBack();
    }
}
