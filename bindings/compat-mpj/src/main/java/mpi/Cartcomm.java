package mpi;

import io.github.panampi.mpi.Grid;
import java.util.Arrays;

/** A communicator whose ranks lie in a grid, row by row. An array may have more entries than there are dimensions. */
public final class Cartcomm extends Intracomm {
    private final Grid grid;
    private final int dimensions;

    Cartcomm(io.github.panampi.mpi.Comm typed) {
        super(typed);
        grid = typed.grid();
        dimensions = grid.dimensions().length;
    }

    /** An array that is too short stays so, for the typed API to refuse. */
    static boolean[] leading(boolean[] flags, int dimensions) {
        return Arrays.copyOf(flags, Math.min(flags.length, dimensions));
    }

    @Override
    public Object clone() {
        return new Cartcomm(duplicate());
    }

    /** Returns the grid, and this rank's place in it ({@code MPI_Cart_get}). */
    public CartParms Get() {
        return new CartParms(grid.dimensions(), grid.periodic(), grid.coordinates());
    }

    /** Returns the rank at a place, which may lie outside in a dimension that wraps ({@code MPI_Cart_rank}). */
    public int Rank(int[] coords) {
        return Errors.get(() -> grid.rankAt(Arrays.copyOf(coords, Math.min(coords.length, dimensions))));
    }

    /** Returns a rank's place ({@code MPI_Cart_coords}). */
    public int[] Coords(int rank) {
        return Errors.get(() -> grid.coordinatesOf(rank));
    }

    /** Returns this rank's peers when all move their data some steps along a dimension ({@code MPI_Cart_shift}). */
    public ShiftParms Shift(int direction, int disp) {
        Grid.Shift shift = Errors.get(() -> grid.shift(direction, disp));
        return new ShiftParms(orNobody(shift.source()), orNobody(shift.destination()));
    }

    private static int orNobody(int rank) {
        return rank == io.github.panampi.mpi.Comm.PROC_NULL ? MPI.PROC_NULL : rank;
    }

    /** Cuts the grid into grids of the dimensions that remain, and returns this rank's ({@code MPI_Cart_sub}). */
    public Cartcomm Sub(boolean[] remainDims) {
        return Errors.get(() -> new Cartcomm(grid.sub(leading(remainDims, dimensions))));
    }

    /** Returns the rank that this one would have in another grid, or {@link MPI#UNDEFINED} ({@code MPI_Cart_map}). */
    public int Map(int[] dims, boolean[] periods) {
        return Errors.get(() -> typed().mapGrid(dims, leading(periods, dims.length)))
                .orElse(MPI.UNDEFINED);
    }

    /** Replaces the zeros among some lengths, so that the grid is even and has so many nodes ({@code MPI_Dims_create}). */
    public static void Dims_create(int nnodes, int[] dims) {
        Session.check();
        System.arraycopy(Errors.get(() -> Grid.balance(nnodes, dims)), 0, dims, 0, dims.length);
    }
}
