package io.github.panampi.tests.collectives;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** The serial model of a primitive type: its values as longs, and Java's own arithmetic on them. */
@SuppressWarnings("ImmutableEnumChecker") // Its types and functions have no state.
enum Values {
    BYTE(Type.BYTE, v -> (byte) v),
    SHORT(Type.SHORT, v -> (short) v),
    CHAR(Type.CHAR, v -> (char) v),
    INT(Type.INT, v -> (int) v),
    LONG(Type.LONG, v -> v),
    BOOLEAN(Type.BOOLEAN, v -> v & 1),
    FLOAT(Type.FLOAT, v -> v),
    DOUBLE(Type.DOUBLE, v -> v);

    record Arithmetic(Op op, LongBinaryOperator model) {}

    final Type<?> type;
    final LongUnaryOperator narrow;

    Values(Type<?> type, LongUnaryOperator narrow) {
        this.type = type;
        this.narrow = narrow;
    }

    private boolean floating() {
        return this == FLOAT || this == DOUBLE;
    }

    /** Draws from the whole range of an integer, and floating values whose products are exact in any order. */
    long[] draw(SplittableRandom random, int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = floating()
                    ? random.nextInt(1, 100) * (random.nextBoolean() ? 1L : -1L)
                    : narrow.applyAsLong(random.nextLong());
        }
        return values;
    }

    List<Arithmetic> operations() {
        List<Arithmetic> all = new ArrayList<>();
        if (this != BOOLEAN) {
            all.add(new Arithmetic(Op.SUM, Long::sum));
            all.add(new Arithmetic(Op.PROD, (a, b) -> a * b));
            all.add(new Arithmetic(Op.MIN, Math::min));
            all.add(new Arithmetic(Op.MAX, Math::max));
        }
        if (!floating()) {
            all.add(new Arithmetic(Op.AND, (a, b) -> a & b));
            all.add(new Arithmetic(Op.OR, (a, b) -> a | b));
            all.add(new Arithmetic(Op.XOR, (a, b) -> a ^ b));
        }
        all.add(new Arithmetic(
                floating()
                        ? Op.ofDoubles((a, _) -> a)
                        : this == LONG ? Op.ofLongs((a, _) -> a) : Op.ofInts((a, _) -> a),
                (a, _) -> a));
        all.add(new Arithmetic(
                (floating() ? Op.ofDoubles(Math::max) : this == LONG ? Op.ofLongs(Math::max) : Op.ofInts(Math::max))
                        .commutative(),
                Math::max));
        return all;
    }

    Buf<?> bufferOf(long[] values) {
        Object array = type.newArray(values.length);
        IntConsumer store = switch (array) {
            case byte[] a -> i -> a[i] = (byte) values[i];
            case short[] a -> i -> a[i] = (short) values[i];
            case char[] a -> i -> a[i] = (char) values[i];
            case int[] a -> i -> a[i] = (int) values[i];
            case long[] a -> i -> a[i] = values[i];
            case boolean[] a -> i -> a[i] = values[i] != 0;
            case float[] a -> i -> a[i] = (float) values[i];
            default -> i -> ((double[]) array)[i] = (double) values[i];
        };
        for (int i = 0; i < values.length; i++) {
            store.accept(i);
        }
        return switch (array) {
            case byte[] a -> Buf.of(a);
            case short[] a -> Buf.of(a);
            case char[] a -> Buf.of(a);
            case int[] a -> Buf.of(a);
            case long[] a -> Buf.of(a);
            case boolean[] a -> Buf.of(a);
            case float[] a -> Buf.of(a);
            default -> Buf.of((double[]) array);
        };
    }
}
