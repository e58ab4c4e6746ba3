package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Alltoall;
import io.github.panampi.raw.neutral.Calls.MPI_Scatter;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Hands out pieces, from one rank or from all. */
final class Scattering {
    private Scattering() {}

    static void fromRoot(Communicator comm, @Nullable Buf<?> piecesBuf, Buf<?> pieceBuf, int root) {
        Region<?> piece = Region.of(pieceBuf);
        try (Call call = enter()) {
            MemorySegment from = MemorySegment.NULL;
            if (comm.rank() == root) {
                Region<?> pieces = Buffers.atRoot(piecesBuf);
                Buffers.checkPieces(piece, pieces, comm.size());
                from = call.in(pieces);
            }
            scatter(call, comm, from, call.out(piece), piece.count(), Datatypes.of(call, piece), root);
        }
    }

    static void fromRootInPlace(Communicator comm, Buf<?> buf, int root) {
        if (comm.rank() != root) {
            fromRoot(comm, null, buf, root);
            return;
        }
        Region<?> pieces = Region.of(buf);
        long count = Buffers.pieceCount(pieces, comm.size());
        try (Call call = enter()) {
            scatter(call, comm, call.in(pieces), Sentinels.IN_PLACE, count, Datatypes.of(call, pieces), root);
        }
    }

    private static void scatter(
            Call call, Communicator comm, MemorySegment from, MemorySegment to, long count, long type, int root) {
        check(MPI_Scatter.call(from, count, type, to, count, type, comm.root(root), comm.handle(call)));
        call.copyBack();
    }

    static void fromAll(Communicator comm, Buf<?> piecesBuf, Buf<?> receivedBuf) {
        Region<?> pieces = Region.of(piecesBuf);
        Region<?> received = Region.of(receivedBuf);
        Buffers.checkPieces(pieces, received, 1);
        try (Call call = enter()) {
            allToAll(call, comm, call.in(pieces), call.out(received), pieces);
        }
    }

    static void fromAllInPlace(Communicator comm, Buf<?> buf) {
        Region<?> pieces = Region.of(buf);
        try (Call call = enter()) {
            allToAll(call, comm, Sentinels.IN_PLACE, call.inOut(pieces), pieces);
        }
    }

    private static void allToAll(Call call, Communicator comm, MemorySegment from, MemorySegment to, Region<?> pieces) {
        long count = Buffers.pieceCount(pieces, comm.size());
        long type = Datatypes.of(call, pieces);
        check(MPI_Alltoall.call(from, count, type, to, count, type, comm.handle(call)));
        call.copyBack();
    }
}
