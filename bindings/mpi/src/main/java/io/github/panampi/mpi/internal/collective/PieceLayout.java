package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.PiecesRegion;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Pieces;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.datatype.PackedType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Where a buffer's pieces lie, and the arrays that say so to the library. */
public final class PieceLayout<A> extends Pieces<A> {
    private final Buf<A> buffer;

    private final long[] counts;

    private final long[] offsets;

    private final List<Region<A>> pieces;

    /** The offset of the first element that is in a piece. */
    private final long start;

    /** From there to the last such element. */
    private final Region<A> span;

    /** The span, of which only the pieces are copied. */
    private final Region<A> memory;

    private final boolean overlapping;

    public PieceLayout(Buf<A> buffer, long[] counts, long[] offsets) {
        if (counts.length != offsets.length) {
            throw refuse("There are " + counts.length + " counts but " + offsets.length + " offsets");
        }
        this.buffer = buffer;
        this.counts = counts;
        this.offsets = offsets;
        this.pieces = new ArrayList<>(counts.length);
        List<Integer> filled = new ArrayList<>();
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] < 0 || offsets[i] < 0 || counts[i] > buffer.count() - offsets[i]) {
                throw refuse("Piece " + i + ", of " + counts[i] + " elements at offset " + offsets[i]
                        + ", does not lie in the buffer " + buffer);
            }
            pieces.add(Region.of(buffer.slice(offsets[i], counts[i])));
            if (counts[i] > 0) {
                filled.add(i);
            }
        }
        filled.sort(Comparator.comparingLong(i -> offsets[i]));
        this.start = filled.isEmpty() ? 0 : offsets[filled.getFirst()];
        long end = start;
        boolean gaps = false;
        boolean overlaps = false;
        for (int i : filled) {
            gaps |= offsets[i] > end;
            overlaps |= offsets[i] < end;
            end = Math.max(end, offsets[i] + counts[i]);
        }
        this.overlapping = overlaps;
        this.span = Region.of(buffer.slice(start, end - start));
        this.memory = gaps ? without(Set.of()) : span;
    }

    /** Returns so many equal pieces that fill a buffer. */
    static <A> PieceLayout<A> equal(Buf<A> buffer, int pieces) {
        long[] counts = new long[pieces];
        Arrays.fill(counts, Buffers.pieceCount(Region.of(buffer), pieces));
        return (PieceLayout<A>) of(buffer, counts);
    }

    /** Returns pieces that fill a new array. */
    static <A> PieceLayout<A> inNewArray(Type<A> type, long[] counts) {
        return (PieceLayout<A>)
                of(Region.ofArray(type, type.newArray(Arrays.stream(counts).sum())), counts);
    }

    @Override
    public Buf<A> buffer() {
        return buffer;
    }

    @Override
    public int size() {
        return counts.length;
    }

    @Override
    public Buf<A> get(int index) {
        return pieces.get(index);
    }

    @Override
    public long[] counts() {
        return counts.clone();
    }

    @Override
    public long[] offsets() {
        return offsets.clone();
    }

    @Override
    public String toString() {
        return size() + " pieces of " + buffer;
    }

    /** Returns the span, of which neither the gaps nor the pieces at some indices are copied. */
    Region<A> without(Set<Integer> skipped) {
        List<Region<A>> copied = new ArrayList<>(pieces);
        for (int index : skipped) {
            copied.set(index, Region.of(buffer.slice(0, 0)));
        }
        long[] displacements = new long[size()];
        Arrays.setAll(displacements, this::displacement);
        return new PiecesRegion<>(span, copied, displacements);
    }

    private long displacement(int index) {
        return counts[index] == 0 ? 0 : offsets[index] - start;
    }

    Region<A> piece(int index) {
        return pieces.get(index);
    }

    List<Region<A>> all() {
        return pieces;
    }

    long count(int index) {
        return counts[index];
    }

    /** Returns the part of the buffer from which the {@link #displacements} count. */
    Region<A> span() {
        return span;
    }

    /** Returns the memory to send from, once it is known that there is a piece for each peer. */
    Region<A> toSend(int peers) {
        Buffers.checkOneEach(size(), peers);
        return memory;
    }

    /** Returns the memory to receive into, once it is known that each peer has a piece of its own. */
    Region<A> toReceive(int peers) {
        if (overlapping) {
            throw refuse("The pieces to receive overlap: counts " + Arrays.toString(counts) + " at offsets "
                    + Arrays.toString(offsets));
        }
        return toSend(peers);
    }

    /** Returns the same pieces counted in plain elements, as reductions need them. */
    PieceLayout<?> elements() {
        if (span.item() == null) {
            return this;
        }
        long[] plain = new long[size()];
        Arrays.setAll(plain, i -> piece(i).elements().count());
        return (PieceLayout<?>) of(span.elements(), plain);
    }

    /** Tells whether each piece starts where the one before it ends, and the first at the start of the buffer. */
    boolean consecutive() {
        long end = 0;
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0 && offsets[i] != end) {
                return false;
            }
            end += counts[i];
        }
        return true;
    }

    void checkApart(Region<?> other) {
        if (span.overlaps(other)) {
            for (int i = 0; i < size(); i++) {
                Buffers.checkApart(piece(i), other);
            }
        }
    }

    void checkApart(PieceLayout<?> others) {
        if (span.overlaps(others.span)) {
            Buffers.checkApart(pieces, others.pieces);
        }
    }

    /** Does what {@link #counts(Frame, boolean)} does for a reduction, whose datatype is that of one element. */
    long itemCounts(Frame frame, boolean large) {
        long array = Buffers.numbers(frame, size(), large);
        for (int i = 0; i < size(); i++) {
            Buffers.put(array, i, counts[i], large);
        }
        return array;
    }

    /** Returns the address of the counts of the {@link PackedType} span, as ints or for a {@code _c} function. */
    long counts(Frame frame, boolean large) {
        long array = Buffers.numbers(frame, size(), large);
        for (int i = 0; i < size(); i++) {
            Buffers.put(array, i, PackedType.count(span, counts[i]), large);
        }
        return array;
    }

    /** Returns the address of the displacements, as ints or for a {@code _c} function. */
    long displacements(Frame frame, boolean large) {
        long array = Buffers.numbers(frame, size(), large);
        for (int i = 0; i < size(); i++) {
            Buffers.put(array, i, PackedType.count(span, displacement(i)), large);
        }
        return array;
    }
}
