package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import mpjbuf.Buffer;
import org.jspecify.annotations.Nullable;

/** Packed data: primitives as they lie in memory, and objects as their bytes after the number of those. */
final class Packing {
    private Packing() {}

    /** Returns the buffer, if it is one of packed data and is to travel as that. */
    static @Nullable Buffer asPacked(@Nullable Object buffer, Datatype type) {
        return type.map.base() == Base.PACKED && buffer instanceof Buffer packed ? packed : null;
    }

    /** Returns all that was packed. MPJ Express ignores the count of such a send, so programs pass anything. */
    static Buf<byte[]> data(Buffer packed) {
        return Buf.of(packed.getDynamicBuffer()).slice(0, packed.getSize());
    }

    static void fill(Buffer packed, byte[] bytes, int length) {
        packed.setDynamicBuffer(bytes);
        packed.setSize(length);
    }

    static int pack(Slice from, Buffer packed, int position) {
        if (position < 0 || position > packed.getSize()) {
            throw Errors.refuse("The position " + position + " lies outside the " + packed.getSize() + " packed bytes");
        }
        Buf<?> data = from.parcel();
        int header = from.holdsObjects() ? Integer.BYTES : 0;
        long end = position + (long) header + data.byteSize();
        if (end > Integer.MAX_VALUE) {
            throw Errors.refuse("A buffer cannot hold " + end + " packed bytes");
        }
        packed.setSize((int) end);
        if (from.holdsObjects()) {
            at(packed, position, header).set(ValueLayout.JAVA_INT_UNALIGNED, 0, (int) data.byteSize());
        }
        Base.copy(data, at(packed, position + header, data.byteSize()));
        return (int) end;
    }

    static int unpack(Buffer packed, int position, Slice into) {
        Type<?> type = into.base().wire;
        int start = position;
        long bytes = into.elements() * type.dataSize();
        if (into.holdsObjects()) {
            bytes = at(packed, position, Integer.BYTES).get(ValueLayout.JAVA_INT_UNALIGNED, 0);
            start += Integer.BYTES;
        }
        into.unwrap(Buf.of(at(packed, start, bytes), type).toArray());
        return start + (int) bytes;
    }

    private static MemorySegment at(Buffer packed, int position, long bytes) {
        if (position < 0 || bytes < 0 || position + bytes > packed.getSize()) {
            throw Errors.refuse("Unpacking " + bytes + " bytes from the position " + position
                    + " reaches past the end of the " + packed.getSize() + " packed bytes");
        }
        return MemorySegment.ofArray(packed.getDynamicBuffer()).asSlice(position, bytes);
    }
}
