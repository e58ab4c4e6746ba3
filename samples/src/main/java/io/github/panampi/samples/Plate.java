package io.github.panampi.samples;

import io.github.panampi.memory.Buf;
import java.util.Arrays;

/**
 * A band of rows of a square plate whose top edge is held at 100 degrees, and whose other edges at 0.
 *
 * <p>Rows 1 to {@link #rows()} are the band's own. Row 0 and the row after the last are halos: copies of the
 * neighbouring bands' rows, or the plate's edge.
 */
public final class Plate {
    private static final double HOT = 100;

    private final int size;
    private final int firstRow;
    private final int rows;
    private Grid now;
    private Grid next;

    /** The cells by row, and for each row the buffer through which it is sent or received. */
    private static final class Grid {
        final double[][] cells;
        final Buf<?>[] buffers;

        Grid(int rows, int size, boolean top) {
            cells = new double[rows + 2][size + 2];
            buffers = new Buf<?>[rows + 2];
            Arrays.setAll(buffers, row -> Buf.of(cells[row]));
            if (top) {
                Arrays.fill(cells[0], HOT);
            }
        }
    }

    /** Makes one of {@code bands} nearly equal bands of a plate of {@code size} by {@code size} cells. */
    public Plate(int size, int band, int bands) {
        this.size = size;
        firstRow = (int) ((long) size * band / bands);
        rows = (int) ((long) size * (band + 1) / bands) - firstRow;
        now = new Grid(rows, size, band == 0);
        next = new Grid(rows, size, band == 0);
    }

    /** Returns the number of rows that this band owns. */
    public int rows() {
        return rows;
    }

    /** Returns one row as it is now. */
    public Buf<?> row(int row) {
        return now.buffers[row];
    }

    /** Replaces each cell with the mean of its four neighbours. */
    public void step() {
        for (int row = 1; row <= rows; row++) {
            relax(now.cells[row - 1], now.cells[row], now.cells[row + 1], next.cells[row]);
        }
        Grid previous = now;
        now = next;
        next = previous;
    }

    /**
     * The JIT vectorizes a loop only if it cannot write what a later step reads, and for all it knows two arrays are one.
     * So the left neighbours are shifted into place first, and the loop reads nothing behind its index.
     */
    private void relax(double[] above, double[] here, double[] below, double[] result) {
        System.arraycopy(here, 0, result, 1, size);
        for (int column = 1; column <= size; column++) {
            result[column] = 0.25 * (above[column] + below[column] + result[column] + here[column + 1]);
        }
    }

    /** Returns this band's share of the plate's mean temperature. */
    public double shareOfMean() {
        double sum = 0;
        for (int row = 1; row <= rows; row++) {
            sum += Arrays.stream(now.cells[row]).sum();
        }
        return sum / size / size;
    }

    /** Tells whether this band equals, bit for bit, the same rows of a whole plate. */
    public boolean isPartOf(Plate whole) {
        for (int row = 1; row <= rows; row++) {
            if (!Arrays.equals(now.cells[row], whole.now.cells[firstRow + row])) {
                return false;
            }
        }
        return true;
    }
}
