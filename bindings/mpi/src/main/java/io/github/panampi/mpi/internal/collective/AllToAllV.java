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

/** Gives each peer a piece of its own, of any size: the all-to-all operations. With null to send, they are in place. */
public final class AllToAllV {
    private AllToAllV() {}

    public static <R> R varying(
            Form<R> form, Communicator comm, Peers peers, @Nullable PieceLayout<?> pieces, PieceLayout<?> received) {
        Region<?> into = peers.filled(comm, received);
        PieceLayout<?> source = pieces == null ? received : pieces;
        Region<?> data = source.toSend(peers.destinations(comm));
        if (pieces == null) {
            comm.requireIntra("An operation in place");
            if (!form.exchangesInPlace()) {
                data.requireHost("A request for an all-to-all of varying pieces in place");
            }
        } else {
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(pieces.piece(comm.rank()), received.piece(comm.rank()), 1);
            }
            pieces.checkApart(received);
        }
        boolean large = Buffers.checkCount(Math.max(PackedType.count(data), PackedType.count(into)));
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from =
                    pieces != null ? frame.in(data) : form.exchangesInPlace() ? Sentinels.IN_PLACE : frame.copyOf(data);
            MemorySegment to = pieces == null ? frame.inOut(into) : frame.refill(into);
            long sent = Form.datatype(call, source.span(), true);
            long sizes = source.counts(frame, large);
            long starts = source.displacements(frame, large);
            long got = Form.datatype(call, received.span(), false);
            long counts = received.counts(frame, large);
            long places = received.displacements(frame, large);
            long info = form.info(call);
            long out = call.word();
            int code = peers == Peers.ALL
                    ? Forms.MPI_Alltoallv(
                            form.kind, large, from, sizes, starts, sent, to, counts, places, got, on, info, out)
                    : Forms.MPI_Neighbor_alltoallv(
                            form.kind, large, from, sizes, starts, sent, to, counts, places, got, on, info, out);
            return form.finish(call, frame, code);
        }
    }
}
