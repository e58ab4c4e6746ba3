package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.refuse;

import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.PiecesRegion;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * A buffer divided into pieces of any sizes, one for each rank: what the varying collectives take in place of C's
 * arrays of counts and displacements.
 *
 * <p>Like a {@link Buf} it is an immutable view, checked when it is made, so make it once and use it many times. An
 * operation leaves what lies between the pieces alone. Pieces may overlap only if they are sent.
 *
 * @param <A> the Java array that holds such elements
 */
public final class Pieces<A> {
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

    private Pieces(Buf<A> buffer, long[] counts, long[] offsets) {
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

    /**
     * Returns pieces that follow each other from the start of a buffer.
     *
     * @throws IllegalArgumentException if a count is negative, or they do not fit
     */
    public static <A> Pieces<A> of(Buf<A> buffer, long... counts) {
        long[] own = counts.clone();
        long[] offsets = new long[own.length];
        for (int i = 1; i < own.length; i++) {
            offsets[i] = offsets[i - 1] + own[i - 1];
        }
        return new Pieces<>(Region.of(buffer), own, offsets);
    }

    /**
     * Returns pieces that lie anywhere in a buffer, in any order.
     *
     * @param offsets where each piece starts, in elements: C's displacements
     * @throws IllegalArgumentException if a piece does not lie in the buffer
     */
    public static <A> Pieces<A> of(Buf<A> buffer, long[] counts, long[] offsets) {
        return new Pieces<>(Region.of(buffer), counts.clone(), offsets.clone());
    }

    /** Returns so many equal pieces that fill a buffer. */
    static <A> Pieces<A> equal(Buf<A> buffer, int pieces) {
        long[] counts = new long[pieces];
        Arrays.fill(counts, Buffers.pieceCount(Region.of(buffer), pieces));
        return of(buffer, counts);
    }

    /** Returns pieces that fill a new array. */
    static <A> Pieces<A> inNewArray(Type<A> type, long[] counts) {
        return of(Region.ofArray(type, type.newArray(Arrays.stream(counts).sum())), counts);
    }

    /** Returns the whole buffer. */
    public Buf<A> buffer() {
        return buffer;
    }

    /** Returns the number of pieces. */
    public int size() {
        return counts.length;
    }

    /** Returns a view of one piece. */
    public Buf<A> get(int index) {
        return pieces.get(index);
    }

    /** Returns the number of elements in each piece. */
    public long[] counts() {
        return counts.clone();
    }

    /** Returns where each piece starts in the buffer, in elements. */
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
    Pieces<?> elements() {
        if (span.item() == null) {
            return this;
        }
        long[] plain = new long[size()];
        Arrays.setAll(plain, i -> piece(i).elements().count());
        return of(span.elements(), plain);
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

    void checkApart(Pieces<?> others) {
        if (span.overlaps(others.span)) {
            for (int i = 0; i < size(); i++) {
                others.checkApart(piece(i));
            }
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

    /** Returns the address of the counts of the {@link Packed} span, as ints or for a {@code _c} function. */
    long counts(Frame frame, boolean large) {
        long array = Buffers.numbers(frame, size(), large);
        for (int i = 0; i < size(); i++) {
            Buffers.put(array, i, Packed.count(span, counts[i]), large);
        }
        return array;
    }

    /** Returns the address of the displacements, as ints or for a {@code _c} function. */
    long displacements(Frame frame, boolean large) {
        long array = Buffers.numbers(frame, size(), large);
        for (int i = 0; i < size(); i++) {
            Buffers.put(array, i, Packed.count(span, displacement(i)), large);
        }
        return array;
    }
}
