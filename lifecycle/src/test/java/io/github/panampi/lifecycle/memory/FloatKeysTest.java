package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;

class FloatKeysTest {
    private static final double[] VALUES = {
        Double.NaN,
        Double.longBitsToDouble(-1),
        0.0,
        -0.0,
        1.5,
        -1.5,
        Double.MIN_VALUE,
        -Double.MIN_VALUE,
        Float.MIN_VALUE,
        -Float.MAX_VALUE,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };

    @Test
    void theLeastAndGreatestKeysAreThoseOfJavasMinimumAndMaximum() {
        for (double a : VALUES) {
            for (double b : VALUES) {
                float x = (float) a;
                float y = (float) b;
                // Boxed values are equal only if their signs are, and all NaNs are.
                assertThat(List.<Number>of(
                                FloatKeys.toDouble(Math.min(FloatKeys.of(a, true), FloatKeys.of(b, true))),
                                FloatKeys.toDouble(Math.max(FloatKeys.of(a, false), FloatKeys.of(b, false))),
                                FloatKeys.toFloat(Math.min(FloatKeys.of(x, true), FloatKeys.of(y, true))),
                                FloatKeys.toFloat(Math.max(FloatKeys.of(x, false), FloatKeys.of(y, false)))))
                        .as("%s and %s", a, b)
                        .isEqualTo(List.<Number>of(Math.min(a, b), Math.max(a, b), Math.min(x, y), Math.max(x, y)));
            }
        }
    }

    @Test
    void valuesInMemoryBecomeKeysAndComeBackAndTheirGapsStay() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment floats = arena.allocateFrom(JAVA_FLOAT, -2.5f, -7, -0.0f);
            FloatKeys.encode(floats.address(), 2, 2 * Float.BYTES, Float.BYTES, true);
            assertThat(floats.toArray(JAVA_INT))
                    .containsExactly(FloatKeys.of(-2.5f, true), Float.floatToIntBits(-7), -1);
            FloatKeys.decode(floats.address(), 2, 2 * Float.BYTES, Float.BYTES);
            assertThat(floats.toArray(JAVA_FLOAT)).containsExactly(-2.5f, -7, -0.0f);
        }
    }
}
