package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The all-to-all operations in which each piece is a buffer of its own, of any type.
 *
 * <p>C finds such pieces by an int's worth of bytes from one pointer, which cannot reach separate allocations. So each
 * piece gets a datatype that holds its address, and the pointer is {@code MPI_BOTTOM}.
 */
final class MixedExchanging {
    private MixedExchanging() {}

    /** Exchanges the pieces, in place if those to send are null. */
    static <R> R exchange(
            Form<R> form,
            Communicator comm,
            Peers peers,
            @Nullable List<? extends Buf<?>> pieces,
            List<? extends Buf<?>> received) {
        int sources = peers.sources(comm);
        int destinations = peers.destinations(comm);
        checkPieces(comm, peers, pieces, received);
        if (pieces == null && OldMpich.needsCopies(form)) {
            return exchange(form, comm, peers, OldMpich.copies(received), received);
        }
        boolean wide = peers == Peers.NEIGHBORS && OldMpich.needsWideNeighborCounts();
        try (Call call = enter()) {
            long on = comm.handle(call);
            // The linker cannot guard memory that it sees no segment of, so even the blocking form holds or copies it.
            Frame frame = call.lastingFrame();
            // Open MPI reads the datatypes of a request by the wrong one of these numbers, so there are enough for any.
            int length =
                    Math.max(Math.max(sources, destinations), form.kind == Form.Kind.BLOCKING ? 0 : mostPeers(comm));
            long counts = frame.alloc(2L * length * Long.BYTES);
            long sizes = pieces == null ? counts : counts + (long) length * Long.BYTES;
            long got = frame.alloc(2L * length * Handles.SIZE);
            long sent = pieces == null ? got : got + (long) length * Handles.SIZE;
            long zeros = frame.alloc((long) length * Long.BYTES);
            for (int i = 0; i < 2 * length; i++) {
                Handles.write(got + (long) i * Handles.SIZE, MPI_BYTE);
                Mem.putInt(zeros + (long) i * Integer.BYTES, 0);
            }
            try {
                for (int i = 0; i < sources; i++) {
                    Region<?> piece = Region.of(received.get(i));
                    describe(call, piece, peers.fill(frame, piece, pieces == null), counts, wide, got, i);
                }
                for (int i = 0; pieces != null && i < destinations; i++) {
                    Region<?> piece = Region.of(pieces.get(i));
                    describe(call, piece, frame.in(piece), sizes, wide, sent, i);
                }
                MemorySegment from = pieces == null ? Sentinels.IN_PLACE : MemorySegment.NULL;
                MemorySegment to = MemorySegment.NULL;
                AllToAllFunction function = peers == Peers.ALL
                        ? AllToAllFunction.W
                        : (wide ? AllToAllFunction.NEIGHBOR_W_LARGE : AllToAllFunction.NEIGHBOR_W);
                int code = function.invoke(call, form, from, sizes, zeros, sent, to, counts, zeros, got, on);
                return form.finish(call, frame, code);
            } finally {
                new OwnTypes(frame).addAll(got, 2 * length);
            }
        }
    }

    private static int mostPeers(Communicator comm) {
        int neighbors = comm.topology() == Topology.NONE ? 0 : Math.max(comm.inDegree(), comm.outDegree());
        return Math.max(neighbors, Math.max(comm.size(), comm.peerCount()));
    }

    private static void checkPieces(
            Communicator comm, Peers peers, @Nullable List<? extends Buf<?>> pieces, List<? extends Buf<?>> received) {
        Buffers.checkOneEach(received.size(), peers.sources(comm));
        if (pieces == null) {
            comm.requireIntra("An operation in place");
        } else {
            Buffers.checkOneEach(pieces.size(), peers.destinations(comm));
            if (peers.includeSelf(comm)) {
                Buffers.checkSizes(Region.of(pieces.get(comm.rank())), Region.of(received.get(comm.rank())), 1);
            }
        }
        for (int i = 0; i < received.size(); i++) {
            Region<?> into = Region.of(received.get(i));
            for (int j = 0; j < i; j++) {
                if (into.overlaps(Region.of(received.get(j)))) {
                    throw refuse("The pieces to receive overlap: those at " + j + " and " + i);
                }
            }
            for (int j = 0; pieces != null && j < pieces.size(); j++) {
                Buffers.checkApart(Region.of(pieces.get(j)), into);
            }
        }
    }

    /** Stores a piece's count and a new datatype for it, at an index of two arrays. */
    private static void describe(
            Call call, Region<?> piece, MemorySegment memory, long counts, boolean wide, long types, int index) {
        long cell = types + (long) index * Handles.SIZE;
        long type = Datatypes.of(call, piece);
        long address = call.word();
        Mem.putLong(address, memory.address());
        check(
                Buffers.checkCount(piece.count())
                        ? Calls.PMPI_Type_create_hindexed_block_c.call(1, piece.count(), address, type, cell)
                        : Calls.PMPI_Type_create_hindexed_block.call(1, (int) piece.count(), address, type, cell));
        check(Calls.PMPI_Type_commit.call(cell));
        Buffers.put(counts, index, piece.count() == 0 ? 0 : 1, wide);
    }
}
