package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Pieces;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Data to send that must outlast a change of its buffer. Each method takes a view, and the datatype that made it. */
final class Copies {
    private Copies() {}

    /**
     * Returns data that the receive cannot overwrite. Programs count on that, since the original copies arrays anyway.
     * Data with gaps stays where it is: the columns of one matrix interleave, and a copy would be as large as the matrix.
     */
    static Buf<?> apart(Buf<?> data, Datatype type, @Nullable Buf<?> into) throws MPIException {
        long itemBytes = type.element() == null ? type.signature().bytes() : type.byteExtent();
        if (into == null || data.byteSize() != data.count() * itemBytes) {
            return data;
        }
        boolean noSegment = data.type().equals(Type.BOOLEAN) || into.type().equals(Type.BOOLEAN);
        return noSegment || data.segment().asOverlappingSlice(into.segment()).isPresent() ? of(data, type) : data;
    }

    static Pieces<?> apart(Pieces<?> data, Datatype type, Buf<?> into) throws MPIException {
        Buf<?> buffer = apart(data.buffer(), type, into);
        return buffer.equals(data.buffer()) ? data : Pieces.of(buffer, data.counts(), data.offsets());
    }

    /** Returns the same items in memory of their own. */
    static <A> Buf<A> of(Buf<A> data, Datatype type) throws MPIException {
        if (data.byteSize() == 0) {
            return data;
        }
        Buf<A> copy = type.element() == null ? roomForItems(data, type.typed()) : room(data.byteSize(), data.type());
        copy.copyFrom(data.toArray());
        return copy;
    }

    private static <A> Buf<A> roomForItems(Buf<A> like, io.github.panampi.mpi.Datatype item) {
        long lowest = item.trueLowerBound() + Math.min(0, (like.count() - 1) * item.extent());
        long origin = Math.max(0, -lowest);
        Buf<A> room = room(origin + Math.max(0, lowest + like.byteSize()), like.type());
        return item.over(room, origin / like.type().layout().byteSize(), like.count());
    }

    private static <A> Buf<A> room(long bytes, Type<A> type) {
        long[] words = new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))];
        return Buf.of(MemorySegment.ofArray(words).asSlice(0, bytes), type);
    }
}
