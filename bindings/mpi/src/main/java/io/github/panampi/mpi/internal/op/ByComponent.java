package io.github.panampi.mpi.internal.op;

import static java.lang.foreign.ValueLayout.JAVA_CHAR_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Type;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The predefined operations on records that no library has: a sum, minimum or maximum of each component, and an extreme
 * whose location is a long. A product is left out, since that of two complex numbers is not their components'.
 */
final class ByComponent implements OpFunction {
    private enum Kind {
        BYTE(Byte.BYTES),
        SHORT(Short.BYTES),
        CHAR(Character.BYTES),
        INT(Integer.BYTES),
        LONG(Long.BYTES),
        FLOAT(Float.BYTES),
        DOUBLE(Double.BYTES);

        final int size;

        Kind(int size) {
            this.size = size;
        }

        boolean isFloating() {
            return this == FLOAT || this == DOUBLE;
        }
    }

    /** The numbers of each struct in the order in which they are packed. There are none if it holds anything else. */
    private static final Map<Type<?>, List<Kind>> NUMBERS = new ConcurrentHashMap<>();

    private final PredefinedOp op;
    private final List<Kind> numbers;

    private ByComponent(PredefinedOp op, List<Kind> numbers) {
        this.op = op;
        this.numbers = numbers;
    }

    /** Returns the function that stands in for a predefined operation on a type, or null if none does. */
    static @Nullable OpFunction of(PredefinedOp op, Type<?> type) {
        if (!(type.layout() instanceof StructLayout)) {
            return null;
        }
        List<Kind> numbers = NUMBERS.computeIfAbsent(type, ByComponent::numbersOf);
        boolean applies = switch (op) {
            case SUM, MIN, MAX -> !numbers.isEmpty();
            case MIN_LOC, MAX_LOC -> numbers.size() == 2 && numbers.getLast() == Kind.LONG;
            default -> false;
        };
        return applies ? new ByComponent(op, numbers) : null;
    }

    private static List<Kind> numbersOf(Type<?> type) {
        List<Kind> numbers = new ArrayList<>();
        return collect(type.layout(), numbers) ? List.copyOf(numbers) : List.of();
    }

    private static boolean collect(MemoryLayout layout, List<Kind> numbers) {
        return switch (layout) {
            case PaddingLayout _ -> true;
            case StructLayout struct -> struct.memberLayouts().stream().allMatch(member -> collect(member, numbers));
            case ValueLayout.OfByte _ -> numbers.add(Kind.BYTE);
            case ValueLayout.OfShort _ -> numbers.add(Kind.SHORT);
            case ValueLayout.OfChar _ -> numbers.add(Kind.CHAR);
            case ValueLayout.OfInt _ -> numbers.add(Kind.INT);
            case ValueLayout.OfLong _ -> numbers.add(Kind.LONG);
            case ValueLayout.OfFloat _ -> numbers.add(Kind.FLOAT);
            case ValueLayout.OfDouble _ -> numbers.add(Kind.DOUBLE);
            default -> false;
        };
    }

    @Override
    public boolean appliesTo(Type<?> type) {
        return numbers.equals(NUMBERS.get(type));
    }

    @Override
    public void combine(Type<?> type, long left, long right, int count) {
        long step = type.dataSize();
        if (op == PredefinedOp.MIN_LOC || op == PredefinedOp.MAX_LOC) {
            for (long at = 0; at < count * step; at += step) {
                locate(numbers.getFirst(), left + at, right + at);
            }
            return;
        }
        long offset = 0;
        for (Kind kind : numbers) {
            for (long at = offset; at < count * step; at += step) {
                if (kind.isFloating()) {
                    putFloating(kind, right + at, apply(floating(kind, left + at), floating(kind, right + at)));
                } else {
                    putInteger(kind, right + at, apply(integer(kind, left + at), integer(kind, right + at)));
                }
            }
            offset += kind.size;
        }
    }

    private void locate(Kind kind, long left, long right) {
        boolean leftWins;
        boolean rightWins;
        if (kind.isFloating()) {
            double best = apply(floating(kind, left), floating(kind, right));
            leftWins = Double.compare(best, floating(kind, left)) == 0;
            rightWins = Double.compare(best, floating(kind, right)) == 0;
        } else {
            long best = apply(integer(kind, left), integer(kind, right));
            leftWins = best == integer(kind, left);
            rightWins = best == integer(kind, right);
        }
        if (leftWins && (!rightWins || Mem.getLong(left + kind.size) < Mem.getLong(right + kind.size))) {
            MemorySegment.copy(Mem.ALL, left, Mem.ALL, right, (long) kind.size + Long.BYTES);
        }
    }

    /** A double has so many more digits that a sum of two floats, rounded again, is that of float arithmetic. */
    private double apply(double a, double b) {
        return switch (op) {
            case SUM -> a + b;
            case MIN, MIN_LOC -> Math.min(a, b);
            default -> Math.max(a, b);
        };
    }

    private long apply(long a, long b) {
        return switch (op) {
            case SUM -> a + b;
            case MIN, MIN_LOC -> Math.min(a, b);
            default -> Math.max(a, b);
        };
    }

    private static double floating(Kind kind, long address) {
        return kind == Kind.FLOAT ? Mem.ALL.get(JAVA_FLOAT_UNALIGNED, address) : Mem.getDouble(address);
    }

    private static void putFloating(Kind kind, long address, double value) {
        if (kind == Kind.FLOAT) {
            Mem.ALL.set(JAVA_FLOAT_UNALIGNED, address, (float) value);
        } else {
            Mem.putDouble(address, value);
        }
    }

    private static long integer(Kind kind, long address) {
        return switch (kind) {
            case BYTE -> Mem.getByte(address);
            case SHORT -> Mem.ALL.get(JAVA_SHORT_UNALIGNED, address);
            case CHAR -> Mem.ALL.get(JAVA_CHAR_UNALIGNED, address);
            case INT -> Mem.getInt(address);
            default -> Mem.getLong(address);
        };
    }

    private static void putInteger(Kind kind, long address, long value) {
        switch (kind) {
            case BYTE -> Mem.putByte(address, (byte) value);
            case SHORT, CHAR -> Mem.ALL.set(JAVA_SHORT_UNALIGNED, address, (short) value);
            case INT -> Mem.putInt(address, (int) value);
            default -> Mem.putLong(address, value);
        }
    }
}
