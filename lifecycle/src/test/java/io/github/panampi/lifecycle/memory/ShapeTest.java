package io.github.panampi.lifecycle.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.memory.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the arithmetic of shapes against plain lists of their elements' offsets. */
class ShapeTest {
    private static final Shape INT = Shape.of(Type.INT);

    /** A shape of ints, and the offset of each in the order in which they travel. */
    private record Sample(int seed, Shape shape, List<Long> offsets) {}

    private static Stream<Sample> samples() {
        return IntStream.range(0, 500)
                .mapToObj(seed -> draw(seed, new Random(seed), 1 + seed % 3))
                .filter(sample -> !sample.offsets.isEmpty());
    }

    private static Sample draw(int seed, Random random, int depth) {
        if (depth == 0) {
            return new Sample(seed, INT, List.of(0L));
        }
        List<Shape.Block> blocks = new ArrayList<>();
        List<Long> offsets = new ArrayList<>();
        for (int left = random.nextInt(1, 3); left > 0; left--) {
            Sample part = draw(seed, random, depth - 1);
            long offset = 4L * random.nextInt(-3, 12);
            long count = random.nextInt(4);
            long stride = random.nextBoolean() ? part.shape.packedSize() : 4L * random.nextInt(-3, 12);
            blocks.add(new Shape.Block(offset, count, stride, part.shape));
            LongStream.range(0, count).forEach(i -> part.offsets.forEach(at -> offsets.add(offset + i * stride + at)));
        }
        return new Sample(seed, Shape.of(blocks), offsets);
    }

    private static List<Long> walked(Shape shape) {
        List<Long> offsets = new ArrayList<>();
        shape.walk(0, (offset, bytes) -> {
            LongStream.range(0, bytes / 4).forEach(i -> offsets.add(offset + 4 * i));
            return true;
        });
        return offsets;
    }

    @Test
    void aWalkMeetsEveryElementInOrderAndWithinTheBounds() {
        assertThat(samples()).hasSizeGreaterThan(300).allSatisfy(sample -> {
            assertThat(walked(sample.shape)).isEqualTo(sample.offsets);
            assertThat(sample.shape.dataSize()).isEqualTo(4L * sample.offsets.size());
            assertThat(sample.shape.low()).isEqualTo(Collections.min(sample.offsets));
            assertThat(sample.shape.high()).isEqualTo(Collections.max(sample.offsets) + 4);
        });
    }

    @Test
    void aWindowHoldsJustItsPartOfThePackedElements() {
        assertThat(samples()).allSatisfy(sample -> {
            Random random = new Random(sample.seed);
            int from = random.nextInt(sample.offsets.size());
            int to = random.nextInt(from, sample.offsets.size() + 1);
            assertThat(walked(sample.shape.window(4L * from, 4L * (to - from))))
                    .isEqualTo(sample.offsets.subList(from, to));
        });
    }

    @Test
    void anAscendingShapeKnowsHowMuchEndsByEachOffset() {
        assertThat(samples())
                .allSatisfy(sample -> assertThat(sample.shape.ascends())
                        .isEqualTo(sample.offsets.equals(
                                sample.offsets.stream().distinct().sorted().toList())));
        assertThat(samples().filter(sample -> sample.shape.ascends()))
                .hasSizeGreaterThan(100)
                .allSatisfy(sample -> LongStream.rangeClosed(sample.shape.low() - 1, sample.shape.high() + 1)
                        .forEach(limit -> assertThat(sample.shape.dataBelow(limit))
                                .isEqualTo(4
                                        * sample.offsets.stream()
                                                .filter(at -> at + 4 <= limit)
                                                .count())));
    }

    @Test
    void onlyWholeElementsOfItsOwnTypeArePicked() {
        assertThat(INT.repeat(4, 3, 8).picks(Type.INT)).isTrue();
        assertThat(INT.repeat(4, 3, 8).picks(Type.FLOAT)).isFalse();
        assertThat(INT.repeat(2, 3, 8).picks(Type.INT)).isFalse();
        assertThat(INT.repeat(4, 3, 6).picks(Type.INT)).isFalse();
    }

    @Test
    void whatNoLongOrStackCanHoldIsRefused() {
        assertThatThrownBy(() -> INT.repeat(0, Long.MAX_VALUE / 2, 4)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> INT.repeat(Long.MAX_VALUE - 1, 1, 4)).isInstanceOf(ArithmeticException.class);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Stream.iterate(INT, shape -> shape.repeat(0, 1, 4))
                        .limit(300)
                        .forEach(_ -> {}))
                .withMessageContaining("nested");
    }
}
