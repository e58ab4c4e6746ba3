package io.github.panampi.shmem.internal.core;

import io.github.panampi.shmem.Reduction;

/** The reductions, done in Java. */
public final class Arithmetic {
    private Arithmetic() {}

    public static boolean applies(Reduction op, Element element) {
        return op.compareTo(Reduction.AND) < 0 || (element != Element.FLOAT && element != Element.DOUBLE);
    }

    /** Combines the bits of two elements. */
    public static long combine(Reduction op, Element element, long a, long b) {
        return switch (element) {
            case DOUBLE ->
                Double.doubleToRawLongBits(ofReals(op, Double.longBitsToDouble(a), Double.longBitsToDouble(b)));
            case FLOAT ->
                Float.floatToRawIntBits(
                        (float) ofReals(op, Float.intBitsToFloat((int) a), Float.intBitsToFloat((int) b)));
            default -> ofIntegers(op, a, b);
        };
    }

    private static long ofIntegers(Reduction op, long a, long b) {
        return switch (op) {
            case SUM -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
        };
    }

    private static double ofReals(Reduction op, double a, double b) {
        return switch (op) {
            case SUM -> a + b;
            case PROD -> a * b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case AND, OR, XOR -> throw new IllegalArgumentException(op + " needs integers");
        };
    }
}
