package io.github.panampi.samples;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Solves Poisson's equation on a square grid by conjugate gradients, with a {@link SparseMatrix} spread over the ranks.
 * The right-hand side is made from a known solution, which the solver must find again.
 */
public final class ConjugateGradient {
    private static final double TOLERANCE = 1e-12;
    private static final double LARGEST_ERROR = 1e-6;
    private static final int LONGEST_SIDE = 10_000;

    private ConjugateGradient() {}

    /** Takes the number of points along a side (default 100). */
    public static void main(String[] args) {
        int side = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            if (side < 1 || side > LONGEST_SIDE) {
                throw new IllegalArgumentException("Usage: ConjugateGradient [SIDE], from 1 to " + LONGEST_SIDE);
            }
            SparseMatrix matrix = new SparseMatrix(world, side * side, point -> stencil(side, point));
            double[] known =
                    matrix.rows().mapToDouble(ConjugateGradient::solutionAt).toArray();
            // Worked out without the matrix's communication, which is thereby checked too.
            double[] rightSide = matrix.rows()
                    .mapToDouble(point -> stencil(side, point).stream()
                            .mapToDouble(entry -> entry.value() * solutionAt(entry.column()))
                            .sum())
                    .toArray();

            double[] found = new double[known.length];
            int steps = solve(world, matrix, rightSide, found, 20 * side);

            double worst = IntStream.range(0, known.length)
                    .mapToDouble(i -> Math.abs(found[i] - known[i]))
                    .max()
                    .orElse(0);
            // Math.max, unlike Op.MAX, never drops a NaN.
            double error = world.allReduce(worst, Op.ofDoubles(Math::max));
            if (Double.isNaN(error) || error > LARGEST_ERROR) {
                throw new AssertionError("After " + steps + " steps the solution is off by " + error);
            }
            if (world.rank() == 0) {
                System.out.printf(
                        Locale.ROOT,
                        "Conjugate gradient: %d unknowns on %d ranks, %d steps, within %.1e of the known solution%n",
                        side * side,
                        world.size(),
                        steps,
                        error);
            }
        });
    }

    /** Solves {@code matrix * x = b} from an {@code x} of zeros, and returns the number of steps. */
    public static int solve(Comm world, SparseMatrix matrix, double[] b, double[] x, int mostSteps) {
        double[] residual = b.clone();
        double[] direction = b.clone();
        double[] image = new double[b.length];
        double squared = dot(world, residual, residual);
        double enough = squared * TOLERANCE * TOLERANCE;
        int steps = 0;
        for (; squared > enough && steps < mostSteps; steps++) {
            matrix.multiply(direction, image);
            double length = squared / dot(world, direction, image);
            for (int i = 0; i < x.length; i++) {
                x[i] += length * direction[i];
                residual[i] -= length * image[i];
            }
            double before = squared;
            squared = dot(world, residual, residual);
            for (int i = 0; i < x.length; i++) {
                direction[i] = residual[i] + squared / before * direction[i];
            }
        }
        return steps;
    }

    private static double dot(Comm world, double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return world.allReduce(sum, Op.SUM);
    }

    /** Returns a row of the five-point Laplacian. */
    private static List<SparseMatrix.Entry> stencil(int side, int point) {
        List<SparseMatrix.Entry> row = new ArrayList<>(List.of(new SparseMatrix.Entry(point, 4)));
        int left = point % side > 0 ? point - 1 : -1;
        int right = point % side < side - 1 ? point + 1 : -1;
        for (int neighbor : new int[] {point - side, left, right, point + side}) {
            if (neighbor >= 0 && neighbor < side * side) {
                row.add(new SparseMatrix.Entry(neighbor, -1));
            }
        }
        return row;
    }

    private static double solutionAt(int point) {
        return 1 + Math.sin(0.37 * point);
    }
}
