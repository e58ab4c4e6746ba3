package io.github.panampi.mpi;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.collective.PieceLayout;

/**
 * A buffer divided into pieces of any sizes, one for each rank: what the varying collectives take in place of C's
 * arrays of counts and displacements.
 *
 * <p>Like a {@link Buf} it is an immutable view, checked when it is made, so make it once and use it many times. An
 * operation leaves what lies between the pieces alone. Pieces may overlap only if they are sent.
 *
 * @param <A> the Java array that holds such elements
 */
public abstract sealed class Pieces<A> permits PieceLayout {
    /** For the one implementation. */
    protected Pieces() {}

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
        return new PieceLayout<>(Region.of(buffer), own, offsets);
    }

    /**
     * Returns pieces that lie anywhere in a buffer, in any order.
     *
     * @param offsets where each piece starts, in elements: C's displacements
     * @throws IllegalArgumentException if a piece does not lie in the buffer
     */
    public static <A> Pieces<A> of(Buf<A> buffer, long[] counts, long[] offsets) {
        return new PieceLayout<>(Region.of(buffer), counts.clone(), offsets.clone());
    }

    /** Returns the whole buffer. */
    public abstract Buf<A> buffer();

    /** Returns the number of pieces. */
    public abstract int size();

    /** Returns a view of one piece. */
    public abstract Buf<A> get(int index);

    /** Returns the number of elements in each piece. */
    public abstract long[] counts();

    /** Returns where each piece starts in the buffer, in elements. */
    public abstract long[] offsets();
}
