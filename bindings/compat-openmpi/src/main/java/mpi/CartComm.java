package mpi;

import io.github.panampi.mpi.Grid;
import java.util.Arrays;

/** A communicator whose ranks form a grid. */
public final class CartComm extends Intracomm {
    CartComm(Errors errors) {
        super(errors);
    }

    @Override
    public CartComm dup() throws MPIException {
        return duplicate(CartComm::new, null);
    }

    @Override
    public CartComm dupWithInfo(Info info) throws MPIException {
        return duplicate(CartComm::new, info);
    }

    @Override
    public CartComm iDup() throws MPIException {
        return startDuplicate(CartComm::new);
    }

    @Override
    public CartComm clone() {
        return Errors.unchecked(this::dup);
    }

    /** Returns the grid's shape and this rank's place ({@code MPI_Cart_get}). */
    public CartParms getTopo() throws MPIException {
        Grid grid = errors.get(() -> typed().grid());
        return new CartParms(grid.dimensions(), grid.periodic(), grid.coordinates());
    }

    /** Returns the rank at some coordinates ({@code MPI_Cart_rank}). */
    public int getRank(int[] coords) throws MPIException {
        return errors.get(() -> {
            Grid grid = typed().grid();
            return grid.rankAt(Arrays.copyOf(coords, Math.min(coords.length, grid.dimensions().length)));
        });
    }

    /** Returns a rank's coordinates ({@code MPI_Cart_coords}). */
    public int[] getCoords(int rank) throws MPIException {
        return errors.get(MPI.ERR_RANK, () -> typed().grid().coordinatesOf(rank));
    }

    /** Returns the ranks that lie some steps before and after this one in a dimension ({@code MPI_Cart_shift}). */
    public ShiftParms shift(int direction, int disp) throws MPIException {
        Grid.Shift shift = errors.get(MPI.ERR_DIMS, () -> typed().grid().shift(direction, disp));
        return new ShiftParms(Ranks.fromTyped(shift.source()), Ranks.fromTyped(shift.destination()));
    }

    /** Returns the smaller grid through this rank that keeps some dimensions ({@code MPI_Cart_sub}). */
    public CartComm sub(boolean[] remainDims) throws MPIException {
        return derive(CartComm::new, () -> {
            Grid grid = typed().grid();
            return grid.sub(flags(remainDims, grid.dimensions().length));
        });
    }

    /** Returns the rank that this one would best have in a grid, or {@link MPI#UNDEFINED} ({@code MPI_Cart_map}). */
    public int map(int[] dims, boolean[] periods) throws MPIException {
        return errors.get(() -> typed().mapGrid(dims, flags(periods, dims.length)))
                .orElse(MPI.UNDEFINED);
    }

    /** Replaces the zeros among some dimensions, so that they hold a number of ranks evenly ({@code MPI_Dims_create}). */
    public static void createDims(int nnodes, int[] dims) throws MPIException {
        int[] balanced = Errors.WORLD.get(MPI.ERR_DIMS, () -> Grid.balance(nnodes, dims));
        System.arraycopy(balanced, 0, dims, 0, dims.length);
    }

    /** Drops the flags past the last dimension, which C never reads. */
    static boolean[] flags(boolean[] flags, int dimensions) {
        return Arrays.copyOf(flags, Math.min(flags.length, dimensions));
    }
}
