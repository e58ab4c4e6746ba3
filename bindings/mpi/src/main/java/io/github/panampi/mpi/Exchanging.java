package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Gives each peer a piece of its own: the all-to-all operations. With null to send, they are in place. */
final class Exchanging {
    private Exchanging() {}

    static <R> R equal(Form<R> form, Communicator comm, Peers peers, @Nullable Region<?> pieces, Buf<?> received) {
        Region<?> into = Region.of(received);
        if (pieces == null) {
            comm.requireIntra("An operation in place");
        } else {
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(pieces, into, 1);
            }
            Buffers.checkApart(pieces, into);
        }
        int sources = peers.sources(comm);
        int destinations = peers.destinations(comm);
        long receives = Buffers.pieceCount(into, sources);
        long sends = pieces == null ? receives : Buffers.pieceCount(pieces, destinations);
        // Open MPI insists that the sides agree even if one has no peers, so that one repeats the other.
        Region<?> outgoing = pieces == null || destinations == 0 ? into : pieces;
        Region<?> incoming = sources == 0 ? outgoing : into;
        long count = destinations == 0 ? receives : sends;
        long each = sources == 0 ? count : receives;
        Buffers.checkCount(Math.max(Rooted.count(pieces), into.count()));
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = pieces == null ? Sentinels.IN_PLACE : frame.in(pieces);
            MemorySegment to = peers.fill(frame, into, pieces == null);
            long sent = Datatypes.of(call, outgoing);
            long got = Datatypes.of(call, incoming);
            int code = switch (peers) {
                case ALL ->
                    switch (form.kind) {
                        case BLOCKING -> Calls.MPI_Alltoall.call(from, count, sent, to, each, got, on);
                        case NONBLOCKING -> Calls.MPI_Ialltoall.call(from, count, sent, to, each, got, on, call.word());
                        case PERSISTENT ->
                            Calls.MPI_Alltoall_init.call(
                                    from, count, sent, to, each, got, on, form.info(call), call.word());
                    };
                case NEIGHBORS ->
                    switch (form.kind) {
                        case BLOCKING -> Calls.MPI_Neighbor_alltoall.call(from, count, sent, to, each, got, on);
                        case NONBLOCKING ->
                            Calls.MPI_Ineighbor_alltoall.call(from, count, sent, to, each, got, on, call.word());
                        case PERSISTENT ->
                            Calls.MPI_Neighbor_alltoall_init.call(
                                    from, count, sent, to, each, got, on, form.info(call), call.word());
                    };
            };
            return form.finish(call, frame, code);
        }
    }

    static <R> R varying(Form<R> form, Communicator comm, Peers peers, @Nullable Pieces<?> pieces, Pieces<?> received) {
        Region<?> into = received.toReceive(peers.sources(comm));
        Pieces<?> source = pieces == null ? received : pieces;
        Region<?> data = source.toSend(peers.destinations(comm));
        if (pieces == null) {
            comm.requireIntra("An operation in place");
        } else {
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(pieces.piece(comm.rank()), received.piece(comm.rank()), 1);
            }
            pieces.checkApart(received);
        }
        boolean large = Buffers.checkCount(Math.max(data.count(), into.count()));
        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            MemorySegment from = pieces == null ? Sentinels.IN_PLACE : frame.in(data);
            MemorySegment to = peers.fill(frame, into, pieces == null);
            long sent = Datatypes.of(call, source.span());
            long sizes = source.counts(frame, large);
            long starts = source.displacements(frame, large);
            long got = Datatypes.of(call, received.span());
            long counts = received.counts(frame, large);
            long places = received.displacements(frame, large);
            int code = switch (peers) {
                case ALL ->
                    switch (form.kind) {
                        case BLOCKING ->
                            large
                                    ? Calls.MPI_Alltoallv_c.call(from, sizes, starts, sent, to, counts, places, got, on)
                                    : Calls.MPI_Alltoallv.call(from, sizes, starts, sent, to, counts, places, got, on);
                        case NONBLOCKING ->
                            large
                                    ? Calls.MPI_Ialltoallv_c.call(
                                            from, sizes, starts, sent, to, counts, places, got, on, call.word())
                                    : Calls.MPI_Ialltoallv.call(
                                            from, sizes, starts, sent, to, counts, places, got, on, call.word());
                        case PERSISTENT ->
                            large
                                    ? Calls.MPI_Alltoallv_init_c.call(
                                            from,
                                            sizes,
                                            starts,
                                            sent,
                                            to,
                                            counts,
                                            places,
                                            got,
                                            on,
                                            form.info(call),
                                            call.word())
                                    : Calls.MPI_Alltoallv_init.call(
                                            from,
                                            sizes,
                                            starts,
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
                                    ? Calls.MPI_Neighbor_alltoallv_c.call(
                                            from, sizes, starts, sent, to, counts, places, got, on)
                                    : Calls.MPI_Neighbor_alltoallv.call(
                                            from, sizes, starts, sent, to, counts, places, got, on);
                        case NONBLOCKING ->
                            large
                                    ? Calls.MPI_Ineighbor_alltoallv_c.call(
                                            from, sizes, starts, sent, to, counts, places, got, on, call.word())
                                    : Calls.MPI_Ineighbor_alltoallv.call(
                                            from, sizes, starts, sent, to, counts, places, got, on, call.word());
                        case PERSISTENT ->
                            large
                                    ? Calls.MPI_Neighbor_alltoallv_init_c.call(
                                            from,
                                            sizes,
                                            starts,
                                            sent,
                                            to,
                                            counts,
                                            places,
                                            got,
                                            on,
                                            form.info(call),
                                            call.word())
                                    : Calls.MPI_Neighbor_alltoallv_init.call(
                                            from,
                                            sizes,
                                            starts,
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
