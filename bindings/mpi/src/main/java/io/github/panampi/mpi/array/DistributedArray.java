package io.github.panampi.mpi.array;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An array of 1 to 3 dimensions of which each rank owns a block. Around its block a rank has ghost cells, which an exchange
 * fills with copies of its neighbours' cells.
 *
 * {@snippet :
 * try (var heat = DistributedArray.create(world, Type.DOUBLE, ArrayLayout.of(512, 512))) {
 *     double[] u = heat.values();
 *     heat.forEachCell((at, i, j, _) -> u[at] = i + j);
 *     heat.exchange();          // now u[at - 1] and u[at + heat.stride(0)] are right for every cell
 *     heat.save(Path.of("heat.npy"));
 * }
 * }
 *
 * <p>A cell has <i>global</i> indices, one for each dimension, which are the same on all ranks. Its <i>local</i> index is
 * its place in this rank's {@link #values}. All ranks create, exchange, save, load and close an array together, and one
 * thread at a time may do so. An array that is still open is closed with the runtime.
 *
 * @param <A> the Java array that holds a block, such as {@code double[]}
 */
public final class DistributedArray<A> implements AutoCloseable {
    /** Some of the cells that a rank holds. */
    public enum Part {
        /** The rank's block, which is {@link #INNER} and {@link #RIM} together. */
        OWN,
        /** The cells of the block whose stencil reaches no ghost, and which can so be computed during an exchange. */
        INNER,
        /** The other cells of the block. */
        RIM,
        /**
         * The ghosts beyond an edge that does not wrap, which can hold boundary values. An exchange changes none that touch a
         * face of the block. One at an edge or a corner of the block may get the neighbour's value for the same cell.
         */
        OUTSIDE
    }

    /** What is done for each cell. */
    @FunctionalInterface
    public interface CellAction {
        /** Takes the cell's local index, and its global ones. Those of dimensions that the array lacks are 0. */
        void accept(int at, int i, int j, int k);
    }

    /** What is done for each run of cells that are adjacent along the last dimension. */
    @FunctionalInterface
    public interface RowAction {
        /** Takes the local index of the first cell, and the one after the last. */
        void accept(int from, int to);
    }

    private final Comm comm;
    private final Blocks blocks;
    private final A values;
    private final Buf<?> memory;
    private final GhostExchange exchange;
    private final Map<Part, List<Box>> parts = new EnumMap<>(Part.class);

    private DistributedArray(Comm parent, Type<A> type, Blocks blocks) {
        this.blocks = blocks;
        values = type.newArray((long) blocks.stored.cells());
        memory = bufferOf(values);
        comm = parent.dup();
        comm.setName("panampi's distributed array");
        exchange = new GhostExchange(comm, blocks, memory);
        Box inner = blocks.own.grown(-blocks.layout.ghosts);
        parts.put(Part.OWN, List.of(blocks.own));
        parts.put(Part.INNER, List.of(inner));
        parts.put(Part.RIM, blocks.own.without(inner));
        parts.put(Part.OUTSIDE, blocks.stored.without(blocks.inside()));
        parts.replaceAll(
                (_, boxes) -> boxes.stream().filter(box -> !box.isEmpty()).toList());
    }

    /**
     * Makes an array of zeros. It is cut into blocks of nearly equal size with as little surface as can be. No block is
     * thinner than the ghost layers, so a small array may leave some ranks with no cells.
     *
     * @param type one of the primitive types
     * @throws IllegalArgumentException if the ranks disagree on the type or the layout, or a block would not fit a Java array
     */
    public static <A> DistributedArray<A> create(Comm comm, Type<A> type, ArrayLayout layout) {
        if (comm.isInter()) {
            throw new IllegalArgumentException("A distributed array needs an intracommunicator");
        }
        String own = type + " " + Objects.requireNonNull(layout, "layout");
        String first = comm.broadcastObject(own, Codec.utf8(), 0);
        int other = comm.allReduce(own.equals(first) ? 0 : comm.rank(), Op.MAX);
        if (other > 0) {
            throw new IllegalArgumentException("The ranks must create the same array, but rank 0 asks for " + first
                    + " and rank " + other + " for " + comm.broadcastObject(own, Codec.utf8(), other));
        }
        if (!type.isPrimitive()) {
            throw new IllegalArgumentException("A distributed array holds primitives, not " + type);
        }
        return new DistributedArray<>(comm, type, new Blocks(layout, comm.size(), comm.rank()));
    }

    private static Buf<?> bufferOf(Object values) {
        return switch (values) {
            case double[] array -> Buf.of(array);
            case float[] array -> Buf.of(array);
            case long[] array -> Buf.of(array);
            case int[] array -> Buf.of(array);
            case short[] array -> Buf.of(array);
            case char[] array -> Buf.of(array);
            case byte[] array -> Buf.of(array);
            default -> Buf.of((boolean[]) values);
        };
    }

    /** Returns this rank's block and its ghosts, row by row. It is the array's own memory, and always the same. */
    public A values() {
        return values;
    }

    /** Returns the number of cells along each dimension of the whole array. */
    public int[] shape() {
        return blocks.layout.shape.clone();
    }

    /** Returns the global index at which this rank's block starts in a dimension. */
    public int start(int dimension) {
        return blocks.own.from[dimension];
    }

    /** Returns the global index just after this rank's block in a dimension. */
    public int end(int dimension) {
        return blocks.own.to[dimension];
    }

    /** Returns how far apart two neighbours in a dimension are in {@link #values}. In the last dimension that is 1. */
    public int stride(int dimension) {
        return blocks.strides[dimension];
    }

    /**
     * Returns the local index of a cell or a ghost. A ghost beyond an edge has global indices outside the array, such as -1,
     * even where the edge wraps.
     *
     * @throws IndexOutOfBoundsException if this rank does not hold it
     */
    public int localIndex(int... global) {
        return blocks.index(global);
    }

    /** Returns the global indices of a cell or a ghost, as the reverse of {@link #localIndex}. */
    public int[] globalIndex(int local) {
        return blocks.cell(Objects.checkIndex(local, (int) memory.count()));
    }

    /**
     * Returns the rank whose block has a cell.
     *
     * @throws IndexOutOfBoundsException if it lies beyond an edge that does not wrap
     */
    public int owner(int... global) {
        return blocks.owner(global);
    }

    /** Visits each cell of this rank's block. */
    public void forEachCell(CellAction action) {
        forEachCell(Part.OWN, action);
    }

    /** Visits each cell of a part. */
    public void forEachCell(Part part, CellAction action) {
        forEachRow(part, (from, to) -> {
            int[] cell = Arrays.copyOf(blocks.cell(from), 3);
            for (int at = from; at < to; at++, cell[blocks.dimensions - 1]++) {
                action.accept(at, cell[0], cell[1], cell[2]);
            }
        });
    }

    /** Visits this rank's block row by row. That is the fast way, since the JIT sees a plain loop over an array. */
    public void forEachRow(RowAction action) {
        forEachRow(Part.OWN, action);
    }

    /** Visits a part row by row. */
    public void forEachRow(Part part, RowAction action) {
        for (Box box : Objects.requireNonNull(parts.get(part), "part")) {
            blocks.forEachRow(box, action);
        }
    }

    /** Fills the ghosts with the present values of the cells that they stand for. */
    public void exchange() {
        exchange.run();
    }

    /** Starts an {@link #exchange}. Until {@link #finishExchange}, neither read the ghosts nor change the {@link Part#RIM}. */
    public void startExchange() {
        exchange.start();
    }

    /** Waits until the ghosts are filled. */
    public void finishExchange() {
        exchange.finish();
    }

    /**
     * Writes the whole array, without ghosts, to a file that NumPy's {@code load} reads. The file is first written under its
     * name with {@code .part} added, so an earlier one is replaced only by a complete one.
     *
     * @throws IOException on all ranks, if any of them cannot write
     */
    public void save(Path file) throws IOException {
        NpyFile.save(comm, blocks, memory, file);
    }

    /**
     * Fills the blocks from a {@code .npy} file, which any number of ranks or NumPy may have written. The ghosts stay as
     * they were until the next exchange.
     *
     * @throws IOException on all ranks, if the file is missing or damaged, or has another shape or type
     */
    public void load(Path file) throws IOException {
        exchange.checkIdle();
        NpyFile.load(comm, blocks, memory, file);
    }

    /**
     * Returns the shape of the array in a {@code .npy} file. All ranks call it together.
     *
     * @throws IOException on all ranks, if the file is missing or damaged
     */
    public static int[] shapeOf(Comm comm, Path file) throws IOException {
        return NpyFile.header(comm, file).shape().stream()
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Frees the array's communicator. The {@link #values} stay as they are. */
    @Override
    public void close() {
        exchange.close();
        comm.close();
    }
}
