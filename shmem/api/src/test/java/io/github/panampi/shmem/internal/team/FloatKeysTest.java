package io.github.panampi.shmem.internal.team;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.internal.core.Element;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FloatKeysTest {
    private static final double[] VALUES = {
        Double.NaN, Double.NEGATIVE_INFINITY, -2.5, -1, -0.0, 0.0, Float.MIN_VALUE, 1, Double.POSITIVE_INFINITY
    };

    @ParameterizedTest
    @EnumSource(names = {"MIN", "MAX"})
    void theExtremeOfTwoKeysIsJavasExtremeOfTheirValues(Reduction op) {
        try (Arena arena = Arena.ofConfined()) {
            for (double a : VALUES) {
                for (double b : VALUES) {
                    double expected = op == Reduction.MIN ? Math.min(a, b) : Math.max(a, b);
                    assertEquals(expected, ofDoubles(op, arena.allocateFrom(JAVA_DOUBLE, a, b)));
                    assertEquals((float) expected, ofFloats(op, arena.allocateFrom(JAVA_FLOAT, (float) a, (float) b)));
                }
            }
        }
    }

    private static double ofDoubles(Reduction op, MemorySegment pair) {
        FloatKeys.encode(Element.DOUBLE, op, pair.address(), pair.address(), 2);
        long[] keys = pair.toArray(JAVA_LONG);
        FloatKeys.decode(Element.DOUBLE, pair.address(), 2);
        return pair.getAtIndex(JAVA_DOUBLE, (keys[0] < keys[1]) == (op == Reduction.MIN) ? 0 : 1);
    }

    private static float ofFloats(Reduction op, MemorySegment pair) {
        FloatKeys.encode(Element.FLOAT, op, pair.address(), pair.address(), 2);
        int[] keys = pair.toArray(JAVA_INT);
        FloatKeys.decode(Element.FLOAT, pair.address(), 2);
        return pair.getAtIndex(JAVA_FLOAT, (keys[0] < keys[1]) == (op == Reduction.MIN) ? 0 : 1);
    }
}
