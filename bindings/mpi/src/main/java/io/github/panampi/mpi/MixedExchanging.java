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
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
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
                int code = switch (peers) {
                    case ALL ->
                        switch (form.kind) {
                            case BLOCKING ->
                                Calls.MPI_Alltoallw.call(from, sizes, zeros, sent, to, counts, zeros, got, on);
                            case NONBLOCKING ->
                                Calls.MPI_Ialltoallw.call(
                                        from, sizes, zeros, sent, to, counts, zeros, got, on, call.word());
                            case PERSISTENT ->
                                Calls.MPI_Alltoallw_init.call(
                                        from,
                                        sizes,
                                        zeros,
                                        sent,
                                        to,
                                        counts,
                                        zeros,
                                        got,
                                        on,
                                        form.info(call),
                                        call.word());
                        };
                    case NEIGHBORS ->
                        switch (form.kind) {
                            case BLOCKING ->
                                wide
                                        ? Calls.MPI_Neighbor_alltoallw_c.call(
                                                from, sizes, zeros, sent, to, counts, zeros, got, on)
                                        : Calls.MPI_Neighbor_alltoallw.call(
                                                from, sizes, zeros, sent, to, counts, zeros, got, on);
                            case NONBLOCKING ->
                                wide
                                        ? Calls.MPI_Ineighbor_alltoallw_c.call(
                                                from, sizes, zeros, sent, to, counts, zeros, got, on, call.word())
                                        : Calls.MPI_Ineighbor_alltoallw.call(
                                                from, sizes, zeros, sent, to, counts, zeros, got, on, call.word());
                            case PERSISTENT ->
                                wide
                                        ? Calls.MPI_Neighbor_alltoallw_init_c.call(
                                                from,
                                                sizes,
                                                zeros,
                                                sent,
                                                to,
                                                counts,
                                                zeros,
                                                got,
                                                on,
                                                form.info(call),
                                                call.word())
                                        : Calls.MPI_Neighbor_alltoallw_init.call(
                                                from,
                                                sizes,
                                                zeros,
                                                sent,
                                                to,
                                                counts,
                                                zeros,
                                                got,
                                                on,
                                                form.info(call),
                                                call.word());
                        };
                };
                return form.finish(call, frame, code);
            } finally {
                if (form.kind == Form.Kind.BLOCKING) {
                    for (int i = 0; i < 2 * length; i++) {
                        free(typeAt(got, i), call.word());
                    }
                } else {
                    frame.carry(new Owner(got, 2 * length));
                }
            }
        }
    }

    private static int mostPeers(Communicator comm) {
        int neighbors = comm.topology() == Topology.NONE ? 0 : Math.max(comm.inDegree(), comm.outDegree());
        return Math.max(neighbors, Math.max(comm.size(), comm.peerCount()));
    }

    /** Frees a request's datatypes when its frame ends. Open MPI crashes if they go sooner, as the standard allows. */
    private static final class Owner implements Frame.Rider {
        private final long[] types;

        Owner(long array, int count) {
            types = new long[count];
            Arrays.setAll(types, i -> typeAt(array, i));
        }

        @Override
        public void copyIn() {}

        @Override
        public void copyBack() {}

        @Override
        public void release() {
            if (Native.RUNTIME.usable()) {
                try (Arena arena = Arena.ofConfined()) {
                    long cell = arena.allocate(Long.BYTES, Long.BYTES).address();
                    for (long type : types) {
                        free(type, cell);
                    }
                }
            }
        }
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

    private static long typeAt(long array, int index) {
        return Handles.read(array + (long) index * Handles.SIZE);
    }

    /** Frees a datatype, unless it only fills up an array. */
    private static void free(long type, long cell) {
        if (type != MPI_BYTE) {
            Handles.write(cell, type);
            check(Calls.PMPI_Type_free.call(cell));
        }
    }
}
