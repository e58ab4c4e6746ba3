package io.github.panampi.samples;

import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.pool.TaskPool;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A parameter sweep: finds the frequency that is strongest in 16 MB of noisy measurements. The function captures them, and
 * travels to each worker once. The results stream back in order, so none has to be kept.
 */
public final class Sweep {
    private static final int MEASUREMENTS = 2_000_000;
    private static final int HIDDEN_FREQUENCY = 37;

    record Fit(int frequency, double amplitude) implements Serializable {}

    private Sweep() {}

    /** Takes the highest frequency to try (default 200). */
    public static void main(String[] args) {
        int highest = args.length > 0 ? Integer.parseInt(args[0]) : 200;
        Mpi.run(mpi -> TaskPool.run(mpi.world(), pool -> {
            SplittableRandom noise = new SplittableRandom(1);
            double[] signal = IntStream.range(0, MEASUREMENTS)
                    .mapToDouble(i -> 0.25 * wave(HIDDEN_FREQUENCY, i) + noise.nextGaussian())
                    .toArray();

            pool.showProgress();
            Fit best = pool.map(IntStream.rangeClosed(1, highest).boxed(), frequency -> fit(signal, frequency))
                    .max(Comparator.comparingDouble(Fit::amplitude))
                    .orElseThrow(() -> new IllegalArgumentException("Usage: Sweep [HIGHEST_FREQUENCY]"));
            System.out.printf(
                    Locale.ROOT, "Frequency %d fits best, with amplitude %.2f%n", best.frequency, best.amplitude);
        }));
    }

    private static double wave(int frequency, int index) {
        return Math.sin(2 * Math.PI * frequency * index / MEASUREMENTS);
    }

    private static Fit fit(double[] signal, int frequency) {
        double sum = 0;
        for (int i = 0; i < signal.length; i++) {
            sum += signal[i] * wave(frequency, i);
        }
        return new Fit(frequency, 2 * sum / signal.length);
    }
}
