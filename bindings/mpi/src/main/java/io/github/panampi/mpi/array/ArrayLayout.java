package io.github.panampi.mpi.array;

import java.util.Arrays;

/**
 * The shape of a {@link DistributedArray}, and what each rank sees of its neighbours. It is immutable, so each method
 * returns a new layout.
 *
 * {@snippet :
 * ArrayLayout layout = ArrayLayout.of(200, 100).ghosts(2).corners().periodic(true, false);
 * }
 */
public final class ArrayLayout {
    private static final int MOST_DIMENSIONS = 3;

    final int[] shape;
    final int ghosts;
    final boolean corners;
    final boolean[] periodic;

    private ArrayLayout(int[] shape, int ghosts, boolean corners, boolean[] periodic) {
        this.shape = shape;
        this.ghosts = ghosts;
        this.corners = corners;
        this.periodic = periodic;
    }

    /**
     * Returns a layout with one ghost layer, no corners, and edges that do not wrap around.
     *
     * @param shape the number of cells along each of 1 to 3 dimensions. Along the last, they are adjacent in memory.
     */
    public static ArrayLayout of(int... shape) {
        if (shape.length < 1
                || shape.length > MOST_DIMENSIONS
                || Arrays.stream(shape).anyMatch(length -> length < 1)) {
            throw new IllegalArgumentException(
                    "An array has 1 to 3 dimensions of at least one cell each, not " + Arrays.toString(shape));
        }
        return new ArrayLayout(shape.clone(), 1, false, new boolean[shape.length]);
    }

    /** Returns this layout with so many ghost layers on each side of a block: as far as the stencil reaches, or 0. */
    public ArrayLayout ghosts(int layers) {
        if (layers < 0) {
            throw new IllegalArgumentException("An array cannot have " + layers + " ghost layers");
        }
        return new ArrayLayout(shape, layers, corners, periodic);
    }

    /**
     * Returns this layout with an exchange that fills the ghosts at a block's edges and corners, as a stencil with diagonal
     * neighbours needs. Without it, only the ghosts that touch a face are sure to be right.
     */
    public ArrayLayout corners() {
        return new ArrayLayout(shape, ghosts, true, periodic);
    }

    /** Returns this layout with some dimensions wrapping around: those whose flag is true, or all if no flag is given. */
    public ArrayLayout periodic(boolean... dimensions) {
        if (dimensions.length != 0 && dimensions.length != shape.length) {
            throw new IllegalArgumentException("An array of " + shape.length
                    + " dimensions needs as many periodic flags, not " + dimensions.length);
        }
        boolean[] flags = Arrays.copyOf(dimensions, shape.length);
        if (dimensions.length == 0) {
            Arrays.fill(flags, true);
        }
        return new ArrayLayout(shape, ghosts, corners, flags);
    }

    @Override
    public String toString() {
        return Arrays.toString(shape) + " with " + ghosts + " ghost layers" + (corners ? " and corners" : "")
                + ", periodic " + Arrays.toString(periodic);
    }
}
