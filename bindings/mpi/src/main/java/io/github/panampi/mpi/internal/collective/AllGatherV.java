package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.raw.neutral.Forms;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Gives one piece, of any size, to all peers: the all-gather operations. A null piece is in place. */
public final class AllGatherV {
    private AllGatherV() {}

    public static <R> R varying(
            Form<R> asked, Communicator comm, Peers peers, @Nullable Region<?> piece, PieceLayout<?> pieces) {
        Form<R> form = asked.forVaryingPieces(comm);
        Region<?> whole = peers.filled(comm, pieces);
        if (piece == null) {
            comm.requireIntra("An operation in place");
        } else {
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(pieces.piece(comm.rank()), piece, 1);
            }
            pieces.checkApart(piece);
        }
        // Open MPI chooses its algorithm by the counts to receive and the datatype to send, and hangs if ranks differ.
        Region<?> counted = peers.includeSelf(comm) ? pieces.span() : piece;
        long count = peers.includeSelf(comm)
                ? PackedType.count(pieces.span(), pieces.count(comm.rank()))
                : RootArguments.count(piece);
        boolean large = Buffers.checkCount(Math.max(count, PackedType.count(whole)));
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = piece == null ? Sentinels.IN_PLACE : frame.in(piece);
            MemorySegment to = frame.refill(whole);
            if (piece != null) {
                PackedType.checkOpen(call, piece);
            }
            long sent = Form.datatype(call, counted, true);
            // An all-gather passes on what it has received.
            long got = Form.datatype(call, pieces.span(), peers.includeSelf(comm));
            long counts = pieces.counts(frame, large);
            long places = pieces.displacements(frame, large);
            long info = form.info(call);
            long out = call.word();
            int code = peers == Peers.ALL
                    ? Forms.MPI_Allgatherv(form.kind, large, from, count, sent, to, counts, places, got, on, info, out)
                    : Forms.MPI_Neighbor_allgatherv(
                            form.kind, large, from, count, sent, to, counts, places, got, on, info, out);
            return form.finish(call, frame, code);
        }
    }
}
