package io.github.panampi.mpi;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.comm.TopologyKind;
import io.github.panampi.raw.neutral.Calls.MPI_Cart_coords;
import io.github.panampi.raw.neutral.Calls.MPI_Cart_create;
import io.github.panampi.raw.neutral.Calls.MPI_Cart_get;
import io.github.panampi.raw.neutral.Calls.MPI_Cart_map;
import io.github.panampi.raw.neutral.Calls.MPI_Cart_rank;
import io.github.panampi.raw.neutral.Calls.MPI_Cart_shift;
import io.github.panampi.raw.neutral.Calls.MPI_Cart_sub;
import io.github.panampi.raw.neutral.Calls.MPI_Cartdim_get;
import io.github.panampi.raw.neutral.Calls.MPI_Dims_create;
import io.github.panampi.raw.neutral.Handles;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The Cartesian layout of a communicator. Ranks are numbered row by row: the last coordinate changes fastest.
 *
 * {@snippet :
 * int[] dimensions = Grid.balance(world.size(), 0, 0);
 * try (Comm plane = world.createGrid(dimensions, new boolean[2], true).orElseThrow()) {
 *     Grid.Shift down = plane.grid().shift(0, 1);
 *     plane.sendRecv(lastRow, down.destination(), 0, halo, down.source(), 0);
 * }
 * }
 */
public final class Grid {
    /**
     * The two ends of a move along a dimension. Beyond an edge that does not wrap, an end is {@link Comm#PROC_NULL}.
     *
     * @param source the rank whose data moves here
     * @param destination the rank to which this one's moves
     */
    public record Shift(int source, int destination) {}

    private final Communicator comm;
    private final int[] dimensions;
    private final boolean[] periodic;
    private final int[] coordinates;

    private Grid(Communicator comm, int[] dimensions, int[] periods, int[] coordinates) {
        this.comm = comm;
        this.dimensions = dimensions;
        this.coordinates = coordinates;
        periodic = new boolean[periods.length];
        for (int i = 0; i < periods.length; i++) {
            periodic[i] = periods[i] != 0;
        }
    }

    /**
     * Returns lengths whose product is a number of ranks, as close to each other as can be ({@code MPI_Dims_create}).
     *
     * @param dimensions one for each dimension: its length if that is fixed, else 0
     */
    public static int[] balance(int ranks, int... dimensions) {
        int rest = ranks;
        boolean free = false;
        for (int length : dimensions) {
            free |= length == 0;
            if (length != 0) {
                rest = length > 0 && rest % length == 0 ? rest / length : 0;
            }
        }
        if (rest < 1 || (rest > 1 && !free)) {
            throw refuse("No grid of the shape " + Arrays.toString(dimensions) + " has " + ranks + " ranks");
        }
        try (Call call = enter()) {
            long lengths = call.ints(dimensions);
            check(MPI_Dims_create.call(ranks, dimensions.length, lengths));
            return Mem.getInts(lengths, dimensions.length);
        }
    }

    static Optional<Comm> create(Communicator comm, int[] dimensions, boolean[] periodic, boolean reorder) {
        checkShape(comm, dimensions, periodic);
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            long lengths = call.ints(dimensions);
            check(MPI_Cart_create.call(
                    CommRequests.parent(call, comm),
                    dimensions.length,
                    lengths,
                    flags(call, periodic),
                    reorder ? 1 : 0,
                    cell));
            return comm.deriveIfMember(call, cell);
        }
    }

    static OptionalInt map(Communicator comm, int[] dimensions, boolean[] periodic) {
        long cells = checkShape(comm, dimensions, periodic);
        try (Call call = enter()) {
            long lengths = call.ints(dimensions);
            check(MPI_Cart_map.call(comm.handle(call), dimensions.length, lengths, flags(call, periodic), call.word()));
            return placeAmong(cells, Mem.getInt(call.word()));
        }
    }

    /** Open MPI maps every rank to itself, even one for which the layout has no place. */
    static OptionalInt placeAmong(long places, int rank) {
        return rank >= 0 && rank < places ? OptionalInt.of(rank) : OptionalInt.empty();
    }

    /** Returns the number of cells. */
    private static long checkShape(Communicator comm, int[] dimensions, boolean[] periodic) {
        comm.requireIntra("A grid");
        checkOneEach("periodic flags", periodic.length, dimensions.length);
        long cells = 1;
        for (int length : dimensions) {
            cells *= length;
            if (length < 1 || cells > comm.size()) {
                throw refuse("A grid of " + Arrays.toString(dimensions) + " must have 1 to " + comm.size() + " cells");
            }
        }
        return cells;
    }

    private static void checkOneEach(String what, int given, int dimensions) {
        if (given != dimensions) {
            throw refuse("A grid of " + dimensions + " dimensions needs as many " + what + ", not " + given);
        }
    }

    private static long flags(Call call, boolean[] flags) {
        return call.ints(
                IntStream.range(0, flags.length).map(i -> flags[i] ? 1 : 0).toArray());
    }

    static Grid of(Communicator comm) {
        try (Call call = enter()) {
            TopologyKind.require(call, comm, Topology.GRID);
            check(MPI_Cartdim_get.call(comm.handle(call), call.word()));
            int count = Mem.getInt(call.word());
            long lengths = call.ints(new int[count]);
            long periods = call.ints(new int[count]);
            long place = call.ints(new int[count]);
            check(MPI_Cart_get.call(comm.handle(call), count, lengths, periods, place));
            return new Grid(comm, Mem.getInts(lengths, count), Mem.getInts(periods, count), Mem.getInts(place, count));
        }
    }

    /** Returns the length of each dimension. */
    public int[] dimensions() {
        return dimensions.clone();
    }

    /** Tells for each dimension whether it wraps around. */
    public boolean[] periodic() {
        return periodic.clone();
    }

    /** Returns this rank's place. */
    public int[] coordinates() {
        return coordinates.clone();
    }

    /** Returns a rank's place ({@code MPI_Cart_coords}). */
    public int[] coordinatesOf(int rank) {
        try (Call call = enter()) {
            long place = call.ints(new int[dimensions.length]);
            check(MPI_Cart_coords.call(comm.handle(call), comm.member("rank", rank), dimensions.length, place));
            return Mem.getInts(place, dimensions.length);
        }
    }

    /** Returns the rank at a place, which may lie outside in a dimension that wraps ({@code MPI_Cart_rank}). */
    public int rankAt(int... place) {
        checkOneEach("coordinates", place.length, dimensions.length);
        for (int i = 0; i < place.length; i++) {
            if (!periodic[i] && (place[i] < 0 || place[i] >= dimensions[i])) {
                throw refuse(Arrays.toString(place) + " lies outside the grid of " + Arrays.toString(dimensions));
            }
        }
        try (Call call = enter()) {
            check(MPI_Cart_rank.call(comm.handle(call), call.ints(place), call.word()));
            return Mem.getInt(call.word());
        }
    }

    /** Returns this rank's peers when all move their data some steps along a dimension ({@code MPI_Cart_shift}). */
    public Shift shift(int dimension, int steps) {
        if (dimension < 0 || dimension >= dimensions.length) {
            throw refuse("There is no dimension " + dimension + " in the grid of " + Arrays.toString(dimensions));
        }
        // The libraries add the steps to a coordinate as ints, which would overflow.
        int length = dimensions[dimension];
        int near = periodic[dimension] ? steps % length : Math.clamp(steps, -length, length);
        try (Call call = enter()) {
            long source = call.alloc(Integer.BYTES);
            long destination = call.alloc(Integer.BYTES);
            check(MPI_Cart_shift.call(comm.handle(call), dimension, near, source, destination));
            return new Shift(peerAt(source), peerAt(destination));
        }
    }

    private static int peerAt(long address) {
        return Mem.getInt(address) == MPI_PROC_NULL ? Comm.PROC_NULL : Mem.getInt(address);
    }

    /**
     * Cuts the grid into grids of fewer dimensions, and returns this rank's ({@code MPI_Cart_sub}). All ranks call it.
     *
     * @param keep whether each dimension stays: {@code false, true} gives the rows of a plane
     */
    public Comm sub(boolean... keep) {
        checkOneEach("flags", keep.length, dimensions.length);
        if (IntStream.range(0, keep.length).noneMatch(i -> keep[i])) {
            // Each rank is a grid by itself, but MPICH would give one to rank 0 only.
            try (Comm alone = comm.split(comm.rank(), 0)) {
                return alone.createGrid(new int[0], new boolean[0], false).orElseThrow();
            }
        }
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Cart_sub.call(CommRequests.parent(call, comm), flags(call, keep), cell));
            return comm.derive(call, cell);
        }
    }
}
