package io.github.panampi.shmem;

/**
 * How a reduction combines two values. Integers behave as in Java: they wrap around, and only chars are unsigned. The
 * order in which floating-point values are combined is not fixed. Their minimum and maximum are those of
 * {@link Math#min(double, double)} and {@link Math#max(double, double)}, so a NaN wins.
 */
public enum Reduction {
    /** {@code a + b}. */
    SUM,
    /** {@code a * b}. */
    PROD,
    /** The smaller. */
    MIN,
    /** The larger. */
    MAX,
    /** {@code a & b}, of integers. */
    AND,
    /** {@code a | b}, of integers. */
    OR,
    /** {@code a ^ b}, of integers. */
    XOR
}
