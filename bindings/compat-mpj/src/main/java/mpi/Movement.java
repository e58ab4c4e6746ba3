package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Pieces;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import mpjbuf.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The collective operations that move data. What only the root has is null on the other ranks.
 *
 * <p>Equal pieces of primitives go straight to the library. In the other operations the senders first tell their sizes.
 * Objects need that, and MPJ Express lets a receiver's count be larger than the sender's, which MPI does not.
 */
final class Movement {
    private final io.github.panampi.mpi.Comm comm;

    Movement(Comm comm) {
        this.comm = comm.typed();
    }

    void broadcast(Slice data, int root) {
        if (comm.rank() == root) {
            announce(data.parcel(), root);
        } else if (data.holdsObjects()) {
            data.unwrap(announcedBytes(root));
        } else {
            int elements = comm.broadcast(0, root);
            Slice.Room room = data.room(elements);
            comm.broadcast(room.buf(), root);
            room.keep(elements);
        }
    }

    void broadcast(Buffer packed, int root) {
        if (comm.rank() == root) {
            announce(Packing.data(packed), root);
        } else {
            packed.setDynamicBuffer(announcedBytes(root));
        }
    }

    private void announce(Buf<?> data, int root) {
        comm.broadcast((int) data.count(), root);
        comm.broadcast(data, root);
    }

    private byte[] announcedBytes(int root) {
        byte[] bytes = new byte[comm.broadcast(0, root)];
        comm.broadcast(Buf.of(bytes), root);
        return bytes;
    }

    void gather(Slice piece, @Nullable Slice all, int root) {
        if (piece.holdsObjects()) {
            gather(piece, all == null ? null : all.split(comm.size()), root);
        } else if (all == null) {
            comm.gather(piece.data(), null, root);
        } else {
            move(piece, all, (data, room) -> comm.gather(data, room, root));
        }
    }

    void gather(Slice piece, @Nullable List<Slice> all, int root) {
        if (all != null) {
            checkAlike(piece, all.getFirst());
        }
        Pieces<?> arrived = comm.gatherV(piece.parcel(), root);
        if (all != null) {
            unwrap(arrived, all);
        }
    }

    void scatter(@Nullable Slice all, Slice piece, int root) {
        if (piece.holdsObjects()) {
            scatter(all == null ? null : all.split(comm.size()), piece, root);
        } else if (all == null) {
            Slice.Room room = piece.room();
            comm.scatter(null, room.buf(), root);
            room.keep(piece.elements());
        } else {
            move(all, piece, (data, room) -> comm.scatter(data, room, root));
        }
    }

    void scatter(@Nullable List<Slice> all, Slice piece, int root) {
        if (all != null) {
            checkAlike(all.getFirst(), piece);
        }
        piece.unwrap(scatter(all, piece.base().wire, root));
    }

    private <A> A scatter(@Nullable List<Slice> all, Type<A> wire, int root) {
        return comm.scatterV(all == null ? null : join(all, wire), wire, root);
    }

    void allGather(Slice piece, Slice all) {
        if (piece.holdsObjects()) {
            allGather(piece, all.split(comm.size()));
        } else {
            move(piece, all, comm::allGather);
        }
    }

    void allGather(Slice piece, List<Slice> all) {
        checkAlike(piece, all.getFirst());
        unwrap(comm.allGatherV(piece.parcel()), all);
    }

    void allToAll(Slice sent, Slice received) {
        if (sent.holdsObjects()) {
            allToAll(sent.split(comm.size()), received.split(comm.size()));
        } else {
            move(sent, received, comm::allToAll);
        }
    }

    void allToAll(List<Slice> sent, List<Slice> received) {
        checkAlike(sent.getFirst(), received.getFirst());
        unwrap(comm.allToAllV(join(sent, sent.getFirst().base().wire)), received);
    }

    private static void move(Slice from, Slice to, BiConsumer<Buf<?>, Buf<?>> operation) {
        checkAlike(from, to);
        Slice.Room room = to.room();
        operation.accept(from.dataApartFrom(to.array()), room.buf());
        room.keep(to.elements());
    }

    private static void checkAlike(Slice sent, Slice received) {
        if (sent.base() != received.base()) {
            throw Errors.refuse("What is sent as " + sent.base() + " cannot be received as " + received.base());
        }
    }

    private static <A> Pieces<A> join(List<Slice> slices, Type<A> wire) {
        List<? extends Buf<?>> parcels = slices.stream().map(Slice::parcel).toList();
        long[] counts = parcels.stream().mapToLong(Buf::count).toArray();
        A joined = wire.newArray(Arrays.stream(counts).sum());
        int end = 0;
        for (Buf<?> parcel : parcels) {
            System.arraycopy(parcel.toArray(), 0, joined, end, (int) parcel.count());
            end += (int) parcel.count();
        }
        @SuppressWarnings("unchecked") // It is a view of an A.
        Buf<A> view = (Buf<A>) Base.view(joined);
        return Pieces.of(view, counts);
    }

    private static void unwrap(Pieces<?> arrived, List<Slice> slices) {
        for (int i = 0; i < slices.size(); i++) {
            slices.get(i).unwrap(arrived.get(i).toArray());
        }
    }
}
