package io.github.panampi.mpi.internal.datatype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.memory.Type;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypeMapTest {
    private static final TypeMap INT = TypeMap.of(Type.INT);
    private static final TypeMap DOUBLE = TypeMap.of(Type.DOUBLE);

    private static void assertBounds(TypeMap map, long lower, long extent) {
        assertThat(List.of(map.lower(), map.extent())).containsExactly(lower, extent);
    }

    @Test
    void aNegativeStrideReachesBelowTheOrigin() {
        assertBounds(INT.repeat(3, -8), -16, 20);
    }

    @Test
    void anEmptyBlockHasNoPartInTheBounds() {
        assertBounds(
                TypeMap.of(List.of(
                        new TypeMap.Block(-400, 0, INT),
                        new TypeMap.Block(8, 2, INT),
                        new TypeMap.Block(400, 1, INT.repeat(0, 4)))),
                8,
                8);
    }

    @Test
    void aStructEndsWithThePaddingOfItsStrictestMember() {
        assertBounds(
                TypeMap.of(List.of(new TypeMap.Block(0, 1, DOUBLE), new TypeMap.Block(8, 1, INT)))
                        .padded(),
                0,
                16);
    }

    @Test
    void boundsThatWereSetWinOverThoseOfOtherMembers() {
        TypeMap resized = INT.within(INT.shape(), -4, 10);
        assertBounds(
                TypeMap.of(List.of(new TypeMap.Block(0, 2, resized), new TypeMap.Block(64, 1, DOUBLE)))
                        .padded(),
                -4,
                20);
    }

    @Test
    void boundsThatOverflowAreRefused() {
        assertThatThrownBy(() -> DOUBLE.repeat(Long.MAX_VALUE / 4, 8)).isInstanceOf(ArithmeticException.class);
    }
}
