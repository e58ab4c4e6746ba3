package io.github.panampi.bench.harness;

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
 * @param allocated the median of the heap bytes allocated for one operation
 */
public record Measurement(
        String benchmark,
        long bytes,
        String rival,
        double nanos,
        double ratio,
        double ratioLow,
        double ratioHigh,
        double allocated) {}
