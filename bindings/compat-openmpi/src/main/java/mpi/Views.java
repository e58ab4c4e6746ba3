package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Pieces;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a buffer, a count and a datatype into the typed API's view of them. Each datatype has one of these. */
final class Views {
    private static final int REMEMBERED = 4;

    private record View(Object buffer, long count, Buf<?> view) {}

    private final Datatype type;
    /** The latest views, so that a loop allocates nothing. Threads may race: each entry is whole, or absent. */
    private final @Nullable WeakReference<?>[] latest = new WeakReference<?>[REMEMBERED];

    private int next;

    Views(Datatype type) {
        this.type = type;
    }

    @SuppressWarnings("ReferenceEquality") // Equal NIO buffers need not be the same memory.
    Buf<?> of(@Nullable Object buffer, long count) throws MPIException {
        if (buffer == null) {
            if (count != 0) {
                throw Errors.misuse(MPI.ERR_BUFFER, "The buffer for " + count + " of " + type.label() + " is null");
            }
            return inMemoryOrder(ByteBuffer.allocate(0), 0);
        }
        for (WeakReference<?> entry : latest) {
            if (entry != null && entry.get() instanceof View known && known.buffer == buffer && known.count == count) {
                return known.view;
            }
        }
        Buf<?> view = make(buffer, count, true);
        latest[next++ & (REMEMBERED - 1)] = new WeakReference<>(new View(buffer, count, view));
        return view;
    }

    /** Returns a count, or as many items as a direct buffer holds if that is fewer. */
    int fitting(Object buffer, int count) {
        Type<?> element = type.element();
        if (element == null || !(buffer instanceof Buffer direct) || !direct.isDirect()) {
            return count;
        }
        int width = switch (direct) {
            case LongBuffer _, DoubleBuffer _ -> Long.BYTES;
            case IntBuffer _, FloatBuffer _ -> Integer.BYTES;
            case ShortBuffer _, CharBuffer _ -> Short.BYTES;
            default -> Byte.BYTES;
        };
        long fit = ((long) direct.capacity() * width - type.start())
                / element.layout().byteSize();
        return fit > 0 ? (int) Math.min(count, fit) : count;
    }

    /** Returns a view that ignores the buffer's byte order, as a window's memory must. */
    Buf<?> inMemoryOrder(Object buffer, long count) throws MPIException {
        return make(buffer, count, false);
    }

    private Buf<?> make(Object buffer, long count, boolean honoursOrder) throws MPIException {
        Type<?> held = Memory.elements(buffer);
        boolean same = held.equals(type.leaf());
        if (!same && !holdsAnyway(buffer, held)) {
            throw wrongType(held, type);
        }
        if (count < 0) {
            throw Errors.misuse(MPI.ERR_COUNT, "The count " + count + " is negative");
        }
        Type<?> element = type.element();
        Buf<?> converted = same && honoursOrder ? Memory.converted(buffer) : null;
        try {
            if (converted != null) {
                return held.equals(element)
                        ? converted.slice(0, count)
                        : type.typed().over(converted, 0, count);
            }
            MemorySegment memory = Memory.of(buffer);
            if (element != null) {
                return Memory.view(
                        memory.asSlice(
                                count == 0 ? 0 : type.start(),
                                count * element.layout().byteSize()),
                        element);
            }
            MemorySegment reach = type.reachesBack() ? Memory.withStart(memory) : memory;
            return type.typed().over(Memory.view(reach, Type.BYTE), reach.byteSize() - memory.byteSize(), count);
        } catch (IndexOutOfBoundsException e) {
            long length = converted == null
                    ? Memory.of(buffer).byteSize() / held.layout().byteSize()
                    : converted.count();
            throw Errors.misuse(
                    MPI.ERR_COUNT,
                    "A count of " + count + " " + type.label() + " reaches past the end or the start of a buffer of "
                            + length + " " + held + " elements");
        }
    }

    /** Bytes hold anything, and native memory can be taken as bytes. */
    private boolean holdsAnyway(Object buffer, Type<?> held) {
        boolean bytewise = type.unit().equals(Type.BYTE);
        if (buffer instanceof Buffer nio && (held.equals(Type.BYTE) || (bytewise && nio.isDirect()))) {
            return true;
        }
        return bytewise && held.equals(Type.BYTE);
    }

    static MPIException wrongType(Type<?> held, Datatype type) {
        return Errors.misuse(
                MPI.ERR_TYPE,
                "A buffer of " + held + " has the wrong type for " + type.label()
                        + ": change one of them, or use a ByteBuffer, which holds any type");
    }

    /** Returns the pieces that counts and displacements describe, one for each of some ranks. */
    Pieces<?> pieces(@Nullable Object buffer, int @Nullable [] counts, int @Nullable [] displacements, int ranks)
            throws MPIException {
        long[] lengths = oneEach("counts", counts, ranks);
        long[] offsets = oneEach("displacements", displacements, ranks);
        long end = 0;
        for (int i = 0; i < ranks; i++) {
            offsets[i] = lengths[i] == 0 ? 0 : offsets[i];
            if (lengths[i] < 0 || offsets[i] < 0) {
                throw Errors.misuse(
                        MPI.ERR_COUNT,
                        "Piece " + i + " has the count " + lengths[i] + " and the displacement " + offsets[i]
                                + ", and neither may be negative");
            }
            end = Math.max(end, offsets[i] + lengths[i]);
        }
        return Pieces.of(of(buffer, end), lengths, offsets);
    }

    static long[] oneEach(String what, int @Nullable [] numbers, int ranks) throws MPIException {
        checkOneEach(what, numbers == null ? 0 : numbers.length, ranks);
        long[] widened = new long[ranks];
        for (int i = 0; numbers != null && i < ranks; i++) {
            widened[i] = numbers[i];
        }
        return widened;
    }

    static void checkOneEach(String what, int length, int ranks) throws MPIException {
        if (length < ranks) {
            throw Errors.misuse(
                    MPI.ERR_ARG,
                    "The array of " + what + " is too short: it has " + length + " entries for " + ranks + " ranks");
        }
    }

    /** Returns pieces that each have a datatype of their own, and a displacement in bytes. */
    static List<Buf<?>> mixed(Object buffer, int[] counts, int[] displacements, Datatype[] types, int ranks)
            throws MPIException {
        long[] lengths = oneEach("counts", counts, ranks);
        long[] offsets = oneEach("displacements", displacements, ranks);
        checkOneEach("datatypes", types.length, ranks);
        List<Buf<?>> pieces = new ArrayList<>();
        for (int i = 0; i < ranks; i++) {
            pieces.add(
                    lengths[i] == 0 ? MPI.BYTE.view(null, 0) : types[i].views().at(buffer, offsets[i], lengths[i]));
        }
        return pieces;
    }

    private Buf<?> at(Object buffer, long byteOffset, long count) throws MPIException {
        // Checks the buffer's type.
        of(buffer, 0);
        Buf<?> converted = Memory.converted(buffer);
        Buf<?> whole = converted == null ? Memory.view(Memory.of(buffer), Type.BYTE) : converted;
        try {
            return type.typed().over(whole, byteOffset / whole.type().layout().byteSize(), count);
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new MPIException(MPI.ERR_COUNT, e);
        }
    }
}
