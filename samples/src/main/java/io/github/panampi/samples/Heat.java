package io.github.panampi.samples;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import java.util.Locale;

/**
 * Heat spreads through a plate. Each rank owns a band of rows, and before every step swaps its outermost rows with its
 * neighbours. The result must equal a serial solve, bit for bit.
 */
public final class Heat {
    private static final int UPWARD = 1;
    private static final int DOWNWARD = 2;

    private Heat() {}

    /** Takes the number of cells along a side (default 256) and of steps (default 500). */
    public static void main(String[] args) {
        int size = args.length > 0 ? Integer.parseInt(args[0]) : 256;
        int steps = args.length > 1 ? Integer.parseInt(args[1]) : 500;
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            if (size < world.size() || steps < 0) {
                throw new IllegalArgumentException("Usage: Heat [SIZE [STEPS]], with a row or more for each rank");
            }
            Plate band = new Plate(size, world.rank(), world.size());
            world.barrier();
            long start = System.nanoTime();
            for (int step = 0; step < steps; step++) {
                exchangeHalos(world, band);
                band.step();
            }
            double mean = world.allReduce(band.shareOfMean(), Op.SUM);
            double millis = (System.nanoTime() - start) / 1e6;

            if (!world.allReduce(band.isPartOf(solveAlone(size, steps)), Op.AND)) {
                throw new AssertionError("The result differs from the serial solve");
            }
            if (world.rank() == 0) {
                System.out.printf(
                        Locale.ROOT,
                        "Heat: %d x %d cells, %d steps, %d ranks on %s, %.0f ms%n"
                                + "Mean temperature %.6f; every cell matches the serial solve%n",
                        size,
                        size,
                        steps,
                        world.size(),
                        mpi.library().name(),
                        millis,
                        mean);
            }
        });
    }

    /** Sends this band's first row up and its last row down, and receives the neighbours' into the halos. */
    public static void exchangeHalos(Comm world, Plate band) {
        int above = world.rank() > 0 ? world.rank() - 1 : Comm.PROC_NULL;
        int below = world.rank() < world.size() - 1 ? world.rank() + 1 : Comm.PROC_NULL;
        world.sendRecv(band.row(1), above, UPWARD, band.row(band.rows() + 1), below, UPWARD);
        world.sendRecv(band.row(band.rows()), below, DOWNWARD, band.row(0), above, DOWNWARD);
    }

    private static Plate solveAlone(int size, int steps) {
        Plate whole = new Plate(size, 0, 1);
        for (int step = 0; step < steps; step++) {
            whole.step();
        }
        return whole;
    }
}
