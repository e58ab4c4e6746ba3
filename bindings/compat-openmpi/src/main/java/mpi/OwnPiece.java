package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Pieces;

/**
 * A rank's own piece of a collective operation, beside its place in the whole. The typed API wants the two alike. The original
 * copies the one into the other, so it lets the receiving side be larger, and lets bytes stand for any type.
 */
record OwnPiece(Buf<?> data, Datatype type) {
    /** Returns the data as elements of the whole's type, if one of the two is bytes. */
    Buf<?> as(Buf<?> whole, Datatype wholeType) {
        Type<?> wanted = whole.type();
        boolean reread = !wanted.equals(data.type())
                && type.element() != null
                && wholeType.element() != null
                && (type.unit().equals(Type.BYTE) || wholeType.unit().equals(Type.BYTE))
                && !wanted.equals(Type.BOOLEAN)
                && !data.type().equals(Type.BOOLEAN)
                && data.byteSize() % wanted.layout().byteSize() == 0;
        return reread ? Memory.view(data.segment(), wanted) : data;
    }

    /** Returns as much of this room as a piece that is sent to it will fill. */
    Buf<?> cutTo(Buf<?> sent, Datatype sentType) {
        Buf<?> room = as(sent, sentType);
        return alike(room, sent, sentType) && room.count() > sent.count() ? room.slice(0, sent.count()) : room;
    }

    /** Returns this data, followed by what its place holds beyond it. */
    Buf<?> paddedTo(Buf<?> place, Datatype placeType) throws MPIException {
        Buf<?> piece = as(place, placeType);
        return alike(piece, place, placeType) && place.count() > piece.count()
                ? startWith(Copies.of(place, placeType), piece)
                : piece;
    }

    /** Returns the rooms of a gather, with that of this rank cut to this data. */
    Pieces<?> fitInto(Pieces<?> rooms, Datatype roomType, int rank) {
        Buf<?> piece = as(rooms.buffer(), roomType);
        if (!alike(piece, rooms.buffer(), roomType) || rooms.get(rank).count() <= piece.count()) {
            return rooms;
        }
        long[] counts = rooms.counts();
        counts[rank] = piece.count();
        return Pieces.of(rooms.buffer(), counts, rooms.offsets());
    }

    /** Tells whether two views count in the same items. */
    private boolean alike(Buf<?> own, Buf<?> other, Datatype otherType) {
        return own.type().equals(other.type())
                && (type.equals(otherType) || (type.element() != null && otherType.element() != null));
    }

    @SuppressWarnings("unchecked") // The two are alike.
    private static <A> Buf<A> startWith(Buf<A> room, Buf<?> start) {
        room.slice(0, start.count()).copyFrom((A) start.toArray());
        return room;
    }
}
