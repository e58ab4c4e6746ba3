package io.github.panampi.mpi.array;

import io.github.panampi.mpi.Comm;
import java.util.Arrays;
import java.util.stream.IntStream;

/** How an array is cut into one block for each rank, and where the cells of one rank's block lie in its memory. */
final class Blocks {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    final ArrayLayout layout;
    final int dimensions;
    final Box own;
    /** The block with its ghosts. */
    final Box stored;

    final int[] strides;

    /** The number of blocks along each dimension. They go to the ranks row by row, and any further ranks get none. */
    private final int[] counts;

    private final int[] place;

    Blocks(ArrayLayout layout, int ranks, int rank) {
        this.layout = layout;
        dimensions = layout.shape.length;
        counts = cut(layout, ranks);
        checkSize(ranks);
        place = new int[dimensions];
        int rest = rank;
        for (int d = dimensions - 1; d >= 0; d--) {
            place[d] = rest % counts[d];
            rest /= counts[d];
        }
        own = rest > 0
                ? Box.of(dimensions, _ -> 0, _ -> 0)
                : Box.of(dimensions, d -> start(d, place[d]), d -> start(d, place[d] + 1));
        stored = own.grown(layout.ghosts);
        strides = new int[dimensions];
        for (int d = dimensions - 1, stride = 1; d >= 0; stride *= stored.length(d--)) {
            strides[d] = stride;
        }
    }

    /** Every rank checks the largest block, so that all refuse together. */
    private void checkSize(int ranks) {
        double cells = 1;
        for (int d = 0; d < dimensions; d++) {
            if (layout.periodic[d] && layout.shape[d] < layout.ghosts) {
                throw new IllegalArgumentException(
                        "A dimension that wraps around needs at least as many cells as there are"
                                + " ghost layers, but the layout is " + layout);
            }
            if (layout.shape[d] + (long) layout.ghosts > Integer.MAX_VALUE) {
                throw new IllegalArgumentException(
                        "The indices of the ghosts do not fit an int in the layout " + layout);
            }
            cells *= Math.ceilDiv(layout.shape[d], counts[d]) + 2.0 * layout.ghosts;
        }
        if (cells > LONGEST_ARRAY) {
            throw new IllegalArgumentException("On " + ranks + " ranks, a block of the layout " + layout
                    + " has more cells than a Java array can hold: use more ranks");
        }
    }

    /** Uses as many ranks as can have a block no thinner than the ghosts, and among those cuts takes the smallest surface. */
    private static int[] cut(ArrayLayout layout, int ranks) {
        int[] most = {1, 1, 1};
        for (int d = 0; d < layout.shape.length; d++) {
            most[d] = Math.max(1, layout.shape[d] / Math.max(1, layout.ghosts));
        }
        int[] best = {1, 1, 1};
        // On a tie the earlier dimensions get the cuts, since their faces lie in longer runs.
        for (int a = Math.min(ranks, most[0]); a >= 1; a--) {
            for (int b = Math.min(ranks / a, most[1]); b >= 1; b--) {
                int[] next = {a, b, Math.min(ranks / a / b, most[2])};
                int gain = next[0] * next[1] * next[2] - best[0] * best[1] * best[2];
                if (gain > 0 || (gain == 0 && surface(layout, next) < surface(layout, best) * (1 - 1e-9))) {
                    best = next;
                }
            }
        }
        return Arrays.copyOf(best, layout.shape.length);
    }

    private static double surface(ArrayLayout layout, int[] counts) {
        return IntStream.range(0, layout.shape.length)
                .mapToDouble(d -> (counts[d] - 1.0) / layout.shape[d])
                .sum();
    }

    private int start(int dimension, int block) {
        return (int) ((long) layout.shape[dimension] * block / counts[dimension]);
    }

    /** Returns the cells in memory that are inside the array, or stand for such cells across an edge that wraps. */
    Box inside() {
        return Box.of(
                dimensions,
                d -> layout.periodic[d] ? stored.from[d] : Math.max(stored.from[d], 0),
                d -> layout.periodic[d] ? stored.to[d] : Math.min(stored.to[d], layout.shape[d]));
    }

    /** Returns the rank whose block is some steps away in each dimension, or {@link Comm#PROC_NULL}. */
    int neighbor(int[] steps) {
        int rank = 0;
        for (int d = 0; d < dimensions; d++) {
            int block = place[d] + steps[d];
            if (own.isEmpty() || (!layout.periodic[d] && (block < 0 || block >= counts[d]))) {
                return Comm.PROC_NULL;
            }
            rank = rank * counts[d] + Math.floorMod(block, counts[d]);
        }
        return rank;
    }

    int owner(int[] cell) {
        checkDimensions(cell);
        int rank = 0;
        for (int d = 0; d < dimensions; d++) {
            int length = layout.shape[d];
            if (!layout.periodic[d] && (cell[d] < 0 || cell[d] >= length)) {
                throw new IndexOutOfBoundsException("The cell " + Arrays.toString(cell) + " lies outside the array of "
                        + Arrays.toString(layout.shape));
            }
            rank = rank * counts[d] + (int) (((Math.floorMod(cell[d], length) + 1L) * counts[d] - 1) / length);
        }
        return rank;
    }

    int index(int[] cell) {
        checkDimensions(cell);
        int index = 0;
        for (int d = 0; d < dimensions; d++) {
            if (cell[d] < stored.from[d] || cell[d] >= stored.to[d]) {
                throw new IndexOutOfBoundsException(
                        "The cell " + Arrays.toString(cell) + " is not on this rank, whose block"
                                + " and ghosts reach from " + Arrays.toString(stored.from) + " to just before "
                                + Arrays.toString(stored.to));
            }
            index += (cell[d] - stored.from[d]) * strides[d];
        }
        return index;
    }

    int[] cell(int index) {
        int[] cell = new int[dimensions];
        Arrays.setAll(cell, d -> stored.from[d] + index / strides[d] % stored.length(d));
        return cell;
    }

    private void checkDimensions(int[] cell) {
        if (cell.length != dimensions) {
            throw new IllegalArgumentException(
                    "A cell of this array has " + dimensions + " indices, not " + Arrays.toString(cell));
        }
    }

    /** Visits the runs of adjacent cells in a box that is not empty. */
    void forEachRow(Box box, DistributedArray.RowAction action) {
        int last = dimensions - 1;
        int planes = dimensions == 3 ? box.length(0) : 1;
        int rows = dimensions > 1 ? box.length(last - 1) : 1;
        int first = index(box.from);
        for (int plane = 0; plane < planes; plane++) {
            for (int row = 0; row < rows; row++) {
                int from = first + plane * strides[0] + row * stored.length(last);
                action.accept(from, from + box.length(last));
            }
        }
    }
}
