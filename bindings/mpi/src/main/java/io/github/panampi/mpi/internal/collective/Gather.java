package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.raw.neutral.Forms;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Collects the ranks' pieces on a root. A null piece is in place, and is the root's alone. */
public final class Gather {
    private Gather() {}

    public static <R> R equal(Form<R> form, Communicator comm, Buf<?> piece, @Nullable Buf<?> pieces, int root) {
        Region<?> whole = comm.isRoot(root) ? Region.of(Buffers.atRoot(pieces)) : null;
        return collect(form, comm, RootArguments.ownPiece(comm, piece, root), whole, comm.root(root));
    }

    public static <R> R equalInPlace(Form<R> form, Communicator comm, Buf<?> data, int root) {
        return RootArguments.inPlace(comm, root)
                ? collect(form, comm, null, Region.of(data), root)
                : equal(form, comm, data, null, root);
    }

    private static <R> R collect(
            Form<R> form, Communicator comm, @Nullable Region<?> piece, @Nullable Region<?> whole, int at) {
        long each = RootArguments.checkEqual(comm, piece, whole);
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = piece == null ? RootArguments.noPiece(comm) : frame.in(piece);
            MemorySegment to = whole == null ? MemorySegment.NULL : frame.refill(whole);
            long count = RootArguments.count(piece);
            long sent = Form.datatype(call, piece, true);
            long got = Form.datatype(call, whole, false);
            int code =
                    Forms.MPI_Gather(form.kind, from, count, sent, to, each, got, at, on, form.info(call), call.word());
            return form.finish(call, frame, code);
        }
    }

    public static <R> R varying(
            Form<R> form, Communicator comm, Buf<?> piece, @Nullable PieceLayout<?> pieces, int root) {
        PieceLayout<?> whole = comm.isRoot(root) ? Buffers.atRoot(pieces) : null;
        return collect(
                form.forVaryingPieces(comm), comm, RootArguments.ownPiece(comm, piece, root), whole, comm.root(root));
    }

    public static <R> R varyingInPlace(Form<R> form, Communicator comm, PieceLayout<?> pieces) {
        RootArguments.inPlace(comm, comm.rank());
        return collect(form, comm, null, pieces, comm.rank());
    }

    private static <R> R collect(
            Form<R> form, Communicator comm, @Nullable Region<?> piece, @Nullable PieceLayout<?> pieces, int at) {
        Region<?> whole = pieces == null ? null : pieces.toReceive(comm.peerCount());
        boolean large = RootArguments.checkVarying(comm, piece, pieces);
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = piece == null ? RootArguments.noPiece(comm) : frame.in(piece);
            MemorySegment to = whole == null ? MemorySegment.NULL : frame.refill(whole);
            long count = RootArguments.count(piece);
            long sent = Form.datatype(call, piece, true);
            long got = Form.datatype(call, pieces == null ? null : pieces.span(), false);
            long counts = pieces == null ? 0 : pieces.counts(frame, large);
            long places = pieces == null ? 0 : pieces.displacements(frame, large);
            long info = form.info(call);
            long out = call.word();
            int code =
                    Forms.MPI_Gatherv(form.kind, large, from, count, sent, to, counts, places, got, at, on, info, out);
            return form.finish(call, frame, code);
        }
    }
}
