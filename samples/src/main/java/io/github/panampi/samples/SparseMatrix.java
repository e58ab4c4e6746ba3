package io.github.panampi.samples;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A square sparse matrix of which each rank holds a block of rows, and the same block of every vector.
 *
 * <p>A row may refer to elements that other ranks hold. Those are the ghosts: the ranks work out once who needs which,
 * and then swap just their values before each product.
 */
public final class SparseMatrix {
    /** An element of a row that is not zero. */
    public record Entry(int column, double value) {}

    private final Comm world;
    private final int size;
    private final int first;
    private final int rows;

    /** Row {@code i} has the entries from {@code starts[i]} up to {@code starts[i + 1]}. */
    private final int[] starts;
    /** Each entry's index in {@link #operand}. */
    private final int[] places;

    private final double[] values;
    /** This rank's block of a vector, and then the ghosts. */
    private final double[] operand;
    /** The indices of the elements that other ranks need, rank by rank. */
    private final int[] exported;

    private final double[] exports;
    private final Pieces<double[]> outgoing;
    private final Pieces<double[]> ghosts;

    /** Builds this rank's rows, together with the other ranks. */
    public SparseMatrix(Comm world, int size, IntFunction<List<Entry>> row) {
        this.world = world;
        this.size = size;
        first = firstOf(world.rank());
        rows = firstOf(world.rank() + 1) - first;
        List<Entry> entries = new ArrayList<>();
        starts = new int[rows + 1];
        for (int i = 0; i < rows; i++) {
            entries.addAll(row.apply(first + i));
            starts[i + 1] = entries.size();
        }
        values = entries.stream().mapToDouble(Entry::value).toArray();
        int[] columns = entries.stream().mapToInt(Entry::column).toArray();
        int[] needed = IntStream.of(columns)
                .filter(column -> !holds(column))
                .distinct()
                .sorted()
                .toArray();
        places = IntStream.of(columns)
                .map(column -> holds(column) ? column - first : rows + Arrays.binarySearch(needed, column))
                .toArray();

        long[] counts = new long[world.size()];
        int owner = 0;
        for (int column : needed) {
            while (column >= firstOf(owner + 1)) {
                owner++;
            }
            counts[owner]++;
        }
        Pieces<int[]> requests = world.allToAllV(Pieces.of(Buf.of(needed), counts));
        exported = requests.buffer().toArray();
        exports = new double[exported.length];
        outgoing = Pieces.of(Buf.of(exports), requests.counts());
        operand = new double[rows + needed.length];
        ghosts = Pieces.of(Buf.of(operand).slice(rows, needed.length), counts);
    }

    private int firstOf(int rank) {
        return (int) ((long) size * rank / world.size());
    }

    private boolean holds(int index) {
        return index >= first && index < first + rows;
    }

    /** Returns the indices of this rank's rows. */
    public IntStream rows() {
        return IntStream.range(first, first + rows);
    }

    /** Multiplies a vector by this matrix, together with the other ranks. Both arrays are this rank's blocks. */
    public void multiply(double[] vector, double[] product) {
        Arrays.setAll(exports, i -> vector[exported[i] - first]);
        world.allToAllV(outgoing, ghosts);
        System.arraycopy(vector, 0, operand, 0, rows);
        for (int i = 0; i < rows; i++) {
            double sum = 0;
            for (int entry = starts[i]; entry < starts[i + 1]; entry++) {
                sum += values[entry] * operand[places[entry]];
            }
            product[i] = sum;
        }
    }
}
