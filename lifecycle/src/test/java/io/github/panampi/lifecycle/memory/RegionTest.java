package io.github.panampi.lifecycle.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Packing, unpacking and overlap. */
class RegionTest {
    private record Pattern(Shape shape, long extent) implements Item {}

    record Tagged(byte tag, int value) {}

    /** A column of a matrix of 3 rows and 4 columns. The next item is the next column. */
    private static final Item COLUMN = new Pattern(Shape.of(Type.INT).repeat(0, 3, 16), 4);

    private final int[] matrix = IntStream.range(0, 12).toArray();

    @Test
    void columnsArePackedOneAfterAnother() {
        assertThat(ShapedRegion.over(Buf.of(matrix), 1, 2, COLUMN).toArray()).containsExactly(1, 5, 9, 2, 6, 10);
    }

    @Test
    void aShortMessageFillsTheFirstElementsAndNoGap() {
        try (Arena arena = Arena.ofConfined()) {
            long message = arena.allocateFrom(JAVA_INT, -1, -2, -3, -4).address();
            ShapedRegion.over(Buf.of(matrix), 1, 2, COLUMN).copyFrom(message, 16);
        }

        assertThat(matrix).containsExactly(0, -1, -4, 3, 4, -2, 6, 7, 8, -3, 10, 11);
    }

    @Test
    void recordsTravelWithoutPaddingAndOnlyWhole() {
        Tagged[] into = new Tagged[2];
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment packed = arena.allocate(10);
            Region.of(Buf.of(new Tagged[] {new Tagged((byte) 1, 2), new Tagged((byte) 3, 4)}))
                    .copyWholeTo(packed.address());
            Region.of(Buf.of(into)).copyFrom(packed.address(), 9);

            assertThat(packed.toArray(JAVA_BYTE)).containsExactly(1, 2, 0, 0, 0, 3, 4, 0, 0, 0);
        }
        assertThat(into).containsExactly(new Tagged((byte) 1, 2), null);
    }

    @Test
    void viewsOfOneMemoryOverlapJustIfTheyShareAnElement() {
        try (Arena arena = Arena.ofConfined()) {
            for (Buf<int[]> whole : List.of(Buf.of(matrix), Buf.of(arena.allocateFrom(JAVA_INT, matrix), Type.INT))) {
                List<Region<int[]>> views = new ArrayList<>();
                for (int first = 0; first < 3; first++) {
                    for (int count = 0; count < 3; count++) {
                        views.add(ShapedRegion.over(whole, first, count, COLUMN));
                        views.add(Region.of(whole.slice(3L * first, 2L * count + 1)));
                    }
                }
                views.forEach(one -> views.forEach(other -> assertThat(one.overlaps(other))
                        .as("%s and %s", Arrays.toString(one.toArray()), Arrays.toString(other.toArray()))
                        .isEqualTo(shareAValue(one, other))));
            }
        }
    }

    private static boolean shareAValue(Region<int[]> one, Region<int[]> other) {
        return IntStream.of(one.toArray())
                .anyMatch(value -> IntStream.of(other.toArray()).anyMatch(same -> same == value));
    }

    @Test
    void rowsFollowOneAnotherWhateverTheirLengths() {
        int[][] rows = {{}, {0, 1, 2, 3, 4}, {}, {}, {5}, {6, 7, 8, 9, 10, 11}, {}};
        Buf<int[]> all = Buf.of(rows);

        assertThat(all.toArray()).isEqualTo(matrix);
        assertThat(ShapedRegion.over(all, 1, 1, COLUMN).toArray()).containsExactly(1, 5, 9);
        assertThat(Region.of(all.slice(0, 6)).overlaps(Region.of(Buf.of(rows).slice(5, 1))))
                .isTrue();
        assertThat(Region.of(all.slice(0, 5)).overlaps(Region.of(all.slice(5, 1))))
                .isFalse();
        assertThat(Buf.of(new float[0][]).toArray()).isEmpty();
        all.slice(4, 3).copyFrom(new int[] {-4, -5, -6});
        assertThat(rows).isDeepEqualTo(new int[][] {{}, {0, 1, 2, 3, -4}, {}, {}, {-5}, {-6, 7, 8, 9, 10, 11}, {}});
    }

    @Test
    void aBufferFollowsAReplacedRowButRefusesOneThatIsNullOrOfAnotherLength() {
        double[][] rows = {{1}, {2}};
        Buf<double[]> all = Buf.of(rows);

        rows[1] = new double[] {3};
        assertThat(all.toArray()).containsExactly(1, 3);
        rows[1] = new double[2];
        assertThatIllegalArgumentException().isThrownBy(all::toArray).withMessageContaining("Row 1 had 1 elements");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Buf.of(new double[2][]))
                .withMessageContaining("Row 0 of the double[][] is null");
    }

    @Test
    void equalArraysDoNotOverlap() {
        assertThat(Region.of(Buf.of(matrix)).overlaps(Region.of(Buf.of(matrix.clone()))))
                .isFalse();
    }

    @Test
    void aViewThatLeavesItsBufferOrCutsAnElementIsRefused() {
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> Buf.of(new int[2]).slice(1, 2));
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> Buf.of(new int[2]).slice(0, -1));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> ShapedRegion.over(Buf.of(matrix), 3, 2, COLUMN));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Buf.of(MemorySegment.ofArray(new byte[6]), Type.INT))
                .withMessageContaining("whole number");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ShapedRegion.over(Buf.of(new long[12]), 0, 1, COLUMN))
                .withMessageContaining("whole elements");
    }

    @Test
    void memoryThatMustBeConvertedRefusesZeroCopy() {
        assertThatThrownBy(() -> Buf.of(new boolean[1]).zeroCopy()).hasMessageContaining("has to be copied");
        assertThatThrownBy(() -> Buf.of(ByteBuffer.allocate(8).asIntBuffer()).zeroCopy())
                .hasMessageContaining("has to be copied");
    }
}
