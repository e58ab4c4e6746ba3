package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_ROOT;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.raw.neutral.Forms;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Hands out a root's pieces. A null piece stays in place, and is the root's alone. */
public final class Scatter {
    private Scatter() {}

    public static <R> R equal(Form<R> form, Communicator comm, @Nullable Buf<?> pieces, Buf<?> piece, int root) {
        Region<?> whole = comm.isRoot(root) ? Region.of(Buffers.atRoot(pieces)) : null;
        return deal(form, comm, whole, RootArguments.ownPiece(comm, piece, root), comm.root(root));
    }

    public static <R> R equalInPlace(Form<R> form, Communicator comm, Buf<?> data, int root) {
        return RootArguments.inPlace(comm, root)
                ? deal(form, comm, Region.of(data), null, root)
                : equal(form, comm, null, data, root);
    }

    private static <R> R deal(
            Form<R> form, Communicator comm, @Nullable Region<?> whole, @Nullable Region<?> piece, int at) {
        long each = RootArguments.checkEqual(comm, piece, whole);
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = whole == null ? MemorySegment.NULL : frame.in(whole);
            MemorySegment to = piece == null ? RootArguments.noPiece(comm) : frame.refill(piece);
            long count = RootArguments.count(piece);
            long sent = Form.datatype(call, whole, true);
            long got = Form.datatype(call, piece, false);
            int code = Forms.MPI_Scatter(
                    form.kind, from, each, sent, to, count, got, at, on, form.info(call), call.word());
            return form.finish(call, frame, code);
        }
    }

    public static <R> R varying(
            Form<R> form, Communicator comm, @Nullable PieceLayout<?> pieces, Buf<?> piece, int root) {
        PieceLayout<?> whole = comm.isRoot(root) ? Buffers.atRoot(pieces) : null;
        return deal(
                form.forVaryingPieces(comm), comm, whole, RootArguments.ownPiece(comm, piece, root), comm.root(root));
    }

    public static <R> R varyingInPlace(Form<R> form, Communicator comm, PieceLayout<?> pieces) {
        RootArguments.inPlace(comm, comm.rank());
        return deal(form, comm, pieces, null, comm.rank());
    }

    private static <R> R deal(
            Form<R> form, Communicator comm, @Nullable PieceLayout<?> pieces, @Nullable Region<?> piece, int at) {
        Region<?> whole = pieces == null ? null : pieces.toSend(comm.peerCount());
        boolean large = RootArguments.checkVarying(comm, piece, pieces);
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = whole == null ? MemorySegment.NULL : frame.in(whole);
            MemorySegment to = piece == null ? RootArguments.noPiece(comm) : frame.refill(piece);
            long count = RootArguments.count(piece);
            long sent = Form.datatype(call, pieces == null ? null : pieces.span(), true);
            long got = Form.datatype(call, piece, false);
            long counts = pieces == null ? 0 : pieces.counts(frame, large);
            long places = pieces == null ? 0 : pieces.displacements(frame, large);
            long info = form.info(call);
            int code = Forms.MPI_Scatterv(
                    form.kind, large, from, counts, places, sent, to, count, got, at, on, info, call.word());
            return form.finish(call, frame, code);
        }
    }

    /** Gives each rank of an intercommunicator's other group the same piece, with a request, and returns the code. */
    static int toEach(Call call, Form<?> form, Communicator comm, MemorySegment data, long count, long type, int at) {
        boolean large = Buffers.checkCount(count);
        long counts = Buffers.numbers(form.frame(call), comm.peerCount(), large);
        long places = Buffers.numbers(form.frame(call), comm.peerCount(), large);
        for (int i = 0; i < comm.peerCount(); i++) {
            Buffers.put(counts, i, count, large);
            Buffers.put(places, i, 0, large);
        }
        MemorySegment from = at == MPI_ROOT ? data : MemorySegment.NULL;
        MemorySegment to = at == MPI_ROOT ? MemorySegment.NULL : data;
        long taken = at == MPI_ROOT ? 0 : count;
        long on = comm.handle(call);
        long info = form.info(call);
        return Forms.MPI_Scatterv(
                form.kind, large, from, counts, places, type, to, taken, type, at, on, info, call.word());
    }
}
