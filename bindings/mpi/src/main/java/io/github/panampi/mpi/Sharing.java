package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Gives one piece to all peers: the all-gather operations. A null piece is in place. */
final class Sharing {
    private Sharing() {}

    static <R> R equal(Form<R> form, Communicator comm, Peers peers, @Nullable Region<?> piece, Buf<?> pieces) {
        Region<?> whole = Region.of(pieces);
        if (piece == null) {
            comm.requireIntra("An operation in place");
        } else {
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(piece, whole, comm.size());
            }
            Buffers.checkApart(piece, whole);
        }
        int sources = peers.sources(comm);
        long receives = Buffers.pieceCount(whole, sources);
        // Open MPI does nothing at all if either count is zero, so a side that has no peers repeats the other.
        boolean sends = piece != null && peers.destinations(comm) > 0;
        Region<?> outgoing = piece != null && sends ? piece : whole;
        Region<?> incoming = sources == 0 ? outgoing : whole;
        long count = sends ? outgoing.count() : receives;
        long each = sources == 0 ? count : receives;
        Buffers.checkCount(Math.max(count, whole.count()));
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = piece == null ? Sentinels.IN_PLACE : frame.in(piece);
            MemorySegment to = peers.fill(frame, whole, piece == null);
            long sent = Datatypes.of(call, outgoing);
            long got = Datatypes.of(call, incoming);
            int code = switch (peers) {
                case ALL ->
                    switch (form.kind) {
                        case BLOCKING -> Calls.MPI_Allgather.call(from, count, sent, to, each, got, on);
                        case NONBLOCKING ->
                            Calls.MPI_Iallgather.call(from, count, sent, to, each, got, on, call.word());
                        case PERSISTENT ->
                            Calls.MPI_Allgather_init.call(
                                    from, count, sent, to, each, got, on, form.info(call), call.word());
                    };
                case NEIGHBORS ->
                    switch (form.kind) {
                        case BLOCKING -> Calls.MPI_Neighbor_allgather.call(from, count, sent, to, each, got, on);
                        case NONBLOCKING ->
                            Calls.MPI_Ineighbor_allgather.call(from, count, sent, to, each, got, on, call.word());
                        case PERSISTENT ->
                            Calls.MPI_Neighbor_allgather_init.call(
                                    from, count, sent, to, each, got, on, form.info(call), call.word());
                    };
            };
            return form.finish(call, frame, code);
        }
    }

    static <R> R varying(Form<R> form, Communicator comm, Peers peers, @Nullable Region<?> piece, Pieces<?> pieces) {
        Region<?> whole = pieces.toReceive(peers.sources(comm));
        if (piece == null) {
            comm.requireIntra("An operation in place");
        } else {
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(pieces.piece(comm.rank()), piece, 1);
            }
            pieces.checkApart(piece);
        }
        long count = Rooted.count(piece);
        boolean large = Buffers.checkCount(Math.max(count, whole.count()));
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = piece == null ? Sentinels.IN_PLACE : frame.in(piece);
            MemorySegment to = peers.fill(frame, whole, piece == null);
            long sent = Rooted.type(call, piece);
            long got = Datatypes.of(call, pieces.span());
            long counts = pieces.counts(frame, large);
            long places = pieces.displacements(frame, large);
            int code = switch (peers) {
                case ALL ->
                    switch (form.kind) {
                        case BLOCKING ->
                            large
                                    ? Calls.MPI_Allgatherv_c.call(from, count, sent, to, counts, places, got, on)
                                    : Calls.MPI_Allgatherv.call(from, (int) count, sent, to, counts, places, got, on);
                        case NONBLOCKING ->
                            large
                                    ? Calls.MPI_Iallgatherv_c.call(
                                            from, count, sent, to, counts, places, got, on, call.word())
                                    : Calls.MPI_Iallgatherv.call(
                                            from, (int) count, sent, to, counts, places, got, on, call.word());
                        case PERSISTENT ->
                            large
                                    ? Calls.MPI_Allgatherv_init_c.call(
                                            from,
                                            count,
                                            sent,
                                            to,
                                            counts,
                                            places,
                                            got,
                                            on,
                                            form.info(call),
                                            call.word())
                                    : Calls.MPI_Allgatherv_init.call(
                                            from,
                                            (int) count,
                                            sent,
                                            to,
                                            counts,
                                            places,
                                            got,
                                            on,
                                            form.info(call),
                                            call.word());
                    };
                case NEIGHBORS ->
                    switch (form.kind) {
                        case BLOCKING ->
                            large
                                    ? Calls.MPI_Neighbor_allgatherv_c.call(
                                            from, count, sent, to, counts, places, got, on)
                                    : Calls.MPI_Neighbor_allgatherv.call(
                                            from, (int) count, sent, to, counts, places, got, on);
                        case NONBLOCKING ->
                            large
                                    ? Calls.MPI_Ineighbor_allgatherv_c.call(
                                            from, count, sent, to, counts, places, got, on, call.word())
                                    : Calls.MPI_Ineighbor_allgatherv.call(
                                            from, (int) count, sent, to, counts, places, got, on, call.word());
                        case PERSISTENT ->
                            large
                                    ? Calls.MPI_Neighbor_allgatherv_init_c.call(
                                            from,
                                            count,
                                            sent,
                                            to,
                                            counts,
                                            places,
                                            got,
                                            on,
                                            form.info(call),
                                            call.word())
                                    : Calls.MPI_Neighbor_allgatherv_init.call(
                                            from,
                                            (int) count,
                                            sent,
                                            to,
                                            counts,
                                            places,
                                            got,
                                            on,
                                            form.info(call),
                                            call.word());
                    };
            };
            return form.finish(call, frame, code);
        }
    }
}
