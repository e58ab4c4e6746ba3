package io.github.panampi.samples;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Finds the centres of clusters of points that are spread over the ranks. Each rank adds its points to their nearest centres,
 * and one reduction of that matrix gives all ranks the new centres.
 */
public final class KMeans {
    private static final int MOST_STEPS = 100;
    private static final double[][] TRUE_CENTRES = {{1, 2}, {9, 3}, {5, 10}};

    private KMeans() {}

    /** Takes the number of points (default 300000), which lie around three known centres. */
    public static void main(String[] args) {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 300_000;
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            double[][] points = IntStream.range(0, count)
                    .filter(i -> i % world.size() == world.rank())
                    .mapToObj(KMeans::point)
                    .toArray(double[][]::new);
            double[][] centres = {point(0), point(1), point(2)};

            cluster(world, points, centres);

            for (int c = 0; world.rank() == 0 && c < centres.length; c++) {
                System.out.printf(Locale.ROOT, "Centre %d is at %.1f, %.1f%n", c, centres[c][0], centres[c][1]);
            }
        });
    }

    private static double[] point(int index) {
        SplittableRandom random = new SplittableRandom(index);
        return Arrays.stream(TRUE_CENTRES[index % TRUE_CENTRES.length])
                .map(x -> x + random.nextGaussian())
                .toArray();
    }

    /** Moves the centres, which all ranks give alike, until no point changes its cluster. */
    public static void cluster(Comm world, double[][] points, double[][] centres) {
        int dimensions = centres[0].length;
        int[] clusters = new int[points.length];
        boolean changed = true;
        for (int step = 0; step < MOST_STEPS && changed; step++) {
            double[][] sums = new double[centres.length][dimensions + 1]; // The last column counts the points.
            changed = step == 0;
            for (int i = 0; i < points.length; i++) {
                int nearest = nearest(points[i], centres);
                changed |= nearest != clusters[i];
                clusters[i] = nearest;
                for (int d = 0; d < dimensions; d++) {
                    sums[nearest][d] += points[i][d];
                }
                sums[nearest][dimensions]++;
            }
            world.allReduceInPlace(Buf.of(sums), Op.SUM);
            changed = world.allReduce(changed, Op.OR);
            for (int c = 0; c < centres.length; c++) {
                double[] sum = sums[c];
                if (sum[dimensions] > 0) {
                    Arrays.setAll(centres[c], d -> sum[d] / sum[dimensions]);
                }
            }
        }
    }

    private static int nearest(double[] point, double[][] centres) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int c = 0; c < centres.length; c++) {
            double distance = 0;
            for (int d = 0; d < point.length; d++) {
                distance += (point[d] - centres[c][d]) * (point[d] - centres[c][d]);
            }
            if (distance < least) {
                nearest = c;
                least = distance;
            }
        }
        return nearest;
    }
}
