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
    XOR;

    boolean appliesTo(Element element) {
        return compareTo(AND) < 0 || (element != Element.FLOAT && element != Element.DOUBLE);
    }

    /** Combines the bits of two elements. */
    long combine(Element element, long a, long b) {
        return switch (element) {
            case DOUBLE -> Double.doubleToRawLongBits(ofReals(Double.longBitsToDouble(a), Double.longBitsToDouble(b)));
            case FLOAT ->
                Float.floatToRawIntBits((float) ofReals(Float.intBitsToFloat((int) a), Float.intBitsToFloat((int) b)));
            default -> ofIntegers(a, b);
        };
    }

    private long ofIntegers(long a, long b) {
        return switch (this) {
            case SUM -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
        };
    }

    private double ofReals(double a, double b) {
        return switch (this) {
            case SUM -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case AND, OR, XOR -> throw new IllegalArgumentException(this + " needs integers");
        };
    }
}
