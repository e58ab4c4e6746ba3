package io.github.panampi.tests.model;

import io.github.panampi.mpi.Op;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** An operation on one type, with its meaning in plain Java and values on which the order of combining does not matter. */
record Arithmetic(Element element, Op op, Rule rule) {
    /** What the operation does. Those that keep an operand are associative, and show the order of the operands. */
    enum Rule {
        SUM,
        PROD,
        MIN,
        MAX,
        AND,
        OR,
        XOR,
        MIN_LOC,
        MAX_LOC,
        LEFT,
        RIGHT
    }

    private static final double[] FACTORS = {1, -1, 2, 0.5, -2, 1};
    private static final double[] EXTREMES = {
        Double.NaN,
        0.0 / zero(),
        0.0,
        -0.0,
        0.0,
        -0.0,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Float.MIN_VALUE,
        -Float.MAX_VALUE
    };

    /** Keeps the compiler from folding a division, which at run time gives a NaN with the sign bit set. */
    private static double zero() {
        return 0;
    }

    /** Returns every predefined operation on every type that it applies to in a reduction. */
    static List<Arithmetic> predefined() {
        List<Arithmetic> all = new ArrayList<>();
        for (Element element : Element.values()) {
            if (element.isPrimitive() && element != Element.BOOLEAN) {
                Map.of(Rule.SUM, Op.SUM, Rule.PROD, Op.PROD, Rule.MIN, Op.MIN, Rule.MAX, Op.MAX)
                        .forEach((rule, op) -> all.add(new Arithmetic(element, op, rule)));
            }
            if (element.isPrimitive() && !element.isFloating()) {
                Map.of(Rule.AND, Op.AND, Rule.OR, Op.OR, Rule.XOR, Op.XOR)
                        .forEach((rule, op) -> all.add(new Arithmetic(element, op, rule)));
            }
            if (element.isPair()) {
                all.add(new Arithmetic(element, Op.MIN_LOC, Rule.MIN_LOC));
                all.add(new Arithmetic(element, Op.MAX_LOC, Rule.MAX_LOC));
            }
        }
        // A map's order differs between JVMs, and all ranks must draw the same.
        all.sort(Comparator.comparing(Arithmetic::element).thenComparing(Arithmetic::rule));
        return all;
    }

    /** Returns every kind of function on every type that it applies to. */
    static List<Arithmetic> functions() {
        List<Arithmetic> all = new ArrayList<>();
        for (Element element : Element.values()) {
            all.add(new Arithmetic(element, Op.ofMemory((left, right, _) -> right.copyFrom(left)), Rule.LEFT));
            if (element.record != null) {
                all.add(new Arithmetic(element, Op.of(element.record, (left, _) -> left), Rule.LEFT));
            } else if (element.isFloating()) {
                all.add(new Arithmetic(element, Op.ofDoubles(Double::sum).commutative(), Rule.SUM));
            } else if (element == Element.LONG) {
                all.add(new Arithmetic(element, Op.ofLongs(Long::sum).commutative(), Rule.SUM));
                all.add(new Arithmetic(element, Op.ofLongs((_, right) -> right), Rule.RIGHT));
            } else if (element.isPrimitive()) {
                all.add(new Arithmetic(
                        element, Op.ofInts((left, right) -> left ^ right).commutative(), Rule.XOR));
                all.add(new Arithmetic(element, Op.ofInts((_, right) -> right), Rule.RIGHT));
            }
        }
        return all;
    }

    /** Returns packed operands, with NaN and both zeros among them if they are {@code extreme}. */
    byte[] draw(SplittableRandom random, int count, boolean extreme) {
        byte[] packed = element.draw(random, count);
        Element value = element.fields.getFirst().value();
        if (rule == Rule.LEFT || rule == Rule.RIGHT || !(value.isFloating() || element.isPair())) {
            return packed;
        }
        ByteBuffer bytes = Element.wrap(packed);
        for (int at = 0; at < packed.length; at += element.size) {
            double number = rule == Rule.PROD ? FACTORS[random.nextInt(FACTORS.length)] : random.nextInt(-4, 4) + 0.5;
            boolean special = extreme && rule != Rule.SUM && rule != Rule.PROD && random.nextBoolean();
            if (value.isFloating()) {
                putNumber(value, bytes, at, special ? EXTREMES[random.nextInt(EXTREMES.length)] : number);
            } else if (random.nextBoolean()) {
                putInteger(value, bytes, at, (long) number);
            }
        }
        return packed;
    }

    /** Returns the combination of the operands of some ranks, in their order. */
    byte[] combine(List<byte[]> operands) {
        byte[] result =
                operands.get(rule == Rule.RIGHT ? operands.size() - 1 : 0).clone();
        if (rule == Rule.LEFT || rule == Rule.RIGHT) {
            return result;
        }
        ByteBuffer left = Element.wrap(result);
        // A minimum of one operand is that operand too, but with Java's own NaN.
        boolean idempotent = rule == Rule.MIN || rule == Rule.MAX || element.isPair();
        for (byte[] operand : operands.subList(idempotent ? 0 : 1, operands.size())) {
            ByteBuffer right = Element.wrap(operand);
            for (int at = 0; at < result.length; at += element.size) {
                if (element.isPair()) {
                    combinePairs(left, right, at);
                } else if (element.isFloating()) {
                    putResult(element, left, at, apply(number(element, left, at), number(element, right, at)));
                } else {
                    putInteger(element, left, at, apply(integer(element, left, at), integer(element, right, at)));
                }
            }
        }
        return result;
    }

    private void combinePairs(ByteBuffer left, ByteBuffer right, int at) {
        Element value = element.fields.getFirst().value();
        int mine = left.getInt(at + value.size);
        int theirs = right.getInt(at + value.size);
        boolean leftWins;
        boolean rightWins;
        if (value.isFloating()) {
            double best = apply(number(value, left, at), number(value, right, at));
            leftWins = Double.compare(best, number(value, left, at)) == 0;
            rightWins = Double.compare(best, number(value, right, at)) == 0;
            putResult(value, left, at, best);
        } else {
            long best = apply(integer(value, left, at), integer(value, right, at));
            leftWins = best == integer(value, left, at);
            rightWins = best == integer(value, right, at);
            putInteger(value, left, at, best);
        }
        left.putInt(at + value.size, leftWins && rightWins ? Math.min(mine, theirs) : leftWins ? mine : theirs);
    }

    private double apply(double left, double right) {
        return switch (rule) {
            case SUM -> left + right;
            case PROD -> left * right;
            case MIN, MIN_LOC -> Math.min(left, right);
            default -> Math.max(left, right);
        };
    }

    private long apply(long left, long right) {
        return switch (rule) {
            case SUM -> left + right;
            case PROD -> left * right;
            case MIN, MIN_LOC -> Math.min(left, right);
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            default -> Math.max(left, right);
        };
    }

    private static double number(Element type, ByteBuffer bytes, int at) {
        return type == Element.FLOAT ? bytes.getFloat(at) : bytes.getDouble(at);
    }

    private static void putResult(Element type, ByteBuffer bytes, int at, double value) {
        putNumber(type, bytes, at, Double.isNaN(value) ? Double.NaN : value);
    }

    private static void putNumber(Element type, ByteBuffer bytes, int at, double value) {
        if (type == Element.FLOAT) {
            bytes.putFloat(at, (float) value);
        } else {
            bytes.putDouble(at, value);
        }
    }

    private static long integer(Element type, ByteBuffer bytes, int at) {
        return switch (type) {
            case CHAR -> bytes.getChar(at);
            case SHORT -> bytes.getShort(at);
            case INT -> bytes.getInt(at);
            case LONG -> bytes.getLong(at);
            default -> bytes.get(at);
        };
    }

    private static void putInteger(Element type, ByteBuffer bytes, int at, long value) {
        switch (type) {
            case CHAR, SHORT -> bytes.putShort(at, (short) value);
            case INT -> bytes.putInt(at, (int) value);
            case LONG -> bytes.putLong(at, value);
            default -> bytes.put(at, (byte) value);
        }
    }

    @Override
    public String toString() {
        return op + (op.toString().endsWith(rule.name()) ? "" : " (" + rule + ")") + " on " + element;
    }
}
