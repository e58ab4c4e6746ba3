package io.github.panampi.bench.harness;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How one rival did.
 *
 * @param benchmark the comparison's name
 * @param bytes the size of one operation's data, or 0
 * @param rival the rival's name
 * @param nanos the median time of one operation
 * @param ratio the median of its time over the baseline's, in rounds that ran side by side
 * @param ratioLow the lower quartile of that ratio
 * @param ratioHigh the upper quartile of that ratio
 * @param allocated the median of the heap bytes allocated for one operation on the rank with most, or null if they were not counted
 */
public record Measurement(
        String benchmark,
        long bytes,
        String rival,
        double nanos,
        double ratio,
        double ratioLow,
        double ratioHigh,
        @Nullable Double allocated) {
    /**
     * Sums up a rival's turns.
     *
     * @param nanos the time of one operation in each turn
     * @param baseline the baseline's time in the same turns
     */
    public static Measurement of(
            String benchmark, long bytes, String rival, double[] nanos, double[] baseline, @Nullable Double allocated) {
        int turns = nanos.length;
        double[] ratios = IntStream.range(0, turns)
                .mapToDouble(turn -> nanos[turn] / baseline[turn])
                .sorted()
                .toArray();
        return new Measurement(
                benchmark,
                bytes,
                rival,
                median(nanos),
                median(ratios),
                ratios[turns / 4],
                ratios[3 * turns / 4],
                allocated);
    }

    /** Returns the middle value, or the upper of the two. */
    public static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
