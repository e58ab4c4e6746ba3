package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.JoinedRegion;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Topology;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.datatype.OperationTypes;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.mpi.internal.faults.Fault;
import io.github.panampi.raw.neutral.Forms;
import io.github.panampi.raw.neutral.Forms.Kind;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The all-to-all operations in which each piece is a buffer of its own, of any type.
 *
 * <p>C finds such pieces by an int's worth of bytes from one pointer, which cannot reach separate allocations. So they
 * are packed into one block for each direction.
 */
public final class AllToAllW {
    private AllToAllW() {}

    /** Exchanges the pieces, in place if those to send are null. */
    public static <R> R exchange(
            Form<R> form,
            Communicator comm,
            Peers peers,
            @Nullable List<? extends Buf<?>> sendBufs,
            List<? extends Buf<?>> receiveBufs) {
        List<Region<?>> pieces = sendBufs == null ? null : regions(sendBufs);
        List<Region<?>> received = regions(receiveBufs);
        int sources = peers.sources(comm);
        int destinations = peers.destinations(comm);
        checkPieces(comm, peers, pieces, received);

        try (Call call = enter()) {
            long on = comm.handle(call);
            Frame frame = form.frame(call);
            // Open MPI reads the datatypes of a request by the wrong one of these numbers, so there are enough for any.
            int length = Math.max(Math.max(sources, destinations), form.kind == Kind.BLOCKING ? 0 : mostPeers(comm));
            Side.Widths widths = new Side.Widths(
                    length,
                    peers == Peers.NEIGHBORS && Fault.NEIGHBOR_W_NEEDS_LARGE_COUNTS.present(),
                    peers == Peers.NEIGHBORS);
            OperationTypes own = new OperationTypes(frame);
            Side got = Side.of(call, frame, peers.moving(comm, received), false, widths, own);
            Side sent = pieces == null ? got : Side.of(call, frame, peers.moving(comm, pieces), true, widths, own);
            MemorySegment from = pieces == null && form.exchangesInPlace() ? Sentinels.IN_PLACE : frame.in(sent.block);
            MemorySegment to = pieces == null ? frame.inOut(got.block) : frame.refill(got.block);
            long info = form.info(call);
            int code = peers == Peers.ALL
                    ? Forms.MPI_Alltoallw(
                            form.kind,
                            false,
                            from,
                            sent.counts,
                            sent.places,
                            sent.types,
                            to,
                            got.counts,
                            got.places,
                            got.types,
                            on,
                            info,
                            call.word())
                    : Forms.MPI_Neighbor_alltoallw(
                            form.kind,
                            widths.longCounts,
                            from,
                            sent.counts,
                            sent.places,
                            sent.types,
                            to,
                            got.counts,
                            got.places,
                            got.types,
                            on,
                            info,
                            call.word());
            return form.finish(call, frame, code);
        }
    }

    private static List<Region<?>> regions(List<? extends Buf<?>> buffers) {
        return buffers.stream().<Region<?>>map(Region::of).toList();
    }

    private static int mostPeers(Communicator comm) {
        int neighbors = comm.topology() == Topology.NONE ? 0 : Math.max(comm.inDegree(), comm.outDegree());
        return Math.max(neighbors, Math.max(comm.size(), comm.peerCount()));
    }

    private static void checkPieces(
            Communicator comm, Peers peers, @Nullable List<Region<?>> pieces, List<Region<?>> received) {
        Buffers.checkOneEach(received.size(), peers.sources(comm));
        if (pieces == null) {
            comm.requireIntra("An operation in place");
        } else {
            Buffers.checkOneEach(pieces.size(), peers.destinations(comm));
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(pieces.get(comm.rank()), received.get(comm.rank()), 1);
            }
        }
        received.forEach(Region::checkWritable);
        Buffers.checkApart(pieces == null ? List.of() : pieces, received);
    }

    /** The pieces of one direction, and the addresses of the three arrays that describe them to the library. */
    private record Side(JoinedRegion block, long counts, long places, long types) {
        /** The length of the arrays, and which of them hold longs. */
        record Widths(int length, boolean longCounts, boolean longPlaces) {}

        static Side of(
                Call call, Frame frame, List<Region<?>> pieces, boolean sending, Widths widths, OperationTypes own) {
            Side side = new Side(
                    JoinedRegion.of(pieces),
                    Buffers.numbers(frame, widths.length, widths.longCounts),
                    Buffers.numbers(frame, widths.length, widths.longPlaces),
                    frame.alloc((long) widths.length * Handles.SIZE));
            for (int i = 0; i < widths.length; i++) {
                long count = 0;
                long place = 0;
                long type = MPI_BYTE;
                if (i < pieces.size()) {
                    frame.dependOn(pieces.get(i));
                    count = PackedType.count(pieces.get(i));
                    place = count == 0 ? 0 : side.block.offset(i);
                    type = PackedType.datatype(call, pieces.get(i), sending);
                }
                if (count > Integer.MAX_VALUE || place > Integer.MAX_VALUE) {
                    type = own.displaced(call, count, type, place);
                    count = 1;
                    place = 0;
                }
                Buffers.put(side.counts, i, count, widths.longCounts);
                Buffers.put(side.places, i, place, widths.longPlaces);
                Handles.write(side.types + (long) i * Handles.SIZE, type);
            }
            return side;
        }
    }
}
