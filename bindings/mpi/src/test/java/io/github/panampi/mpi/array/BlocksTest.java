package io.github.panampi.mpi.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BlocksTest {
    @Test
    void everyCellHasOneOwnerWhoseIndicesMapBothWays() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            int[] shape = random.ints(1 + round % 3, 1, 9).toArray();
            ArrayLayout layout = ArrayLayout.of(shape).ghosts(random.nextInt(3));
            int ranks = 1 + random.nextInt(30);
            Set<String> seen = new HashSet<>();
            for (int rank = 0; rank < ranks; rank++) {
                Blocks blocks = new Blocks(layout, ranks, rank);
                int owner = rank;
                if (!blocks.own.isEmpty()) {
                    blocks.forEachRow(blocks.own, (from, to) -> {
                        for (int at = from; at < to; at++) {
                            int[] cell = blocks.cell(at);
                            assertThat(seen.add(Arrays.toString(cell))).isTrue();
                            assertThat(blocks.index(cell)).isEqualTo(at);
                            assertThat(blocks.owner(cell)).isEqualTo(owner);
                        }
                    });
                }
            }
            assertThat(seen).hasSize(Arrays.stream(shape).reduce(1, Math::multiplyExact));
        }
    }

    private static int[] firstBlock(ArrayLayout layout, int ranks) {
        return new Blocks(layout, ranks, 0).own.lengths();
    }

    @Test
    void blocksHaveLittleSurfaceAndAreNoThinnerThanTheGhosts() {
        assertThat(firstBlock(ArrayLayout.of(60, 60, 60), 2)).containsExactly(30, 60, 60);
        assertThat(firstBlock(ArrayLayout.of(60, 60, 60), 8)).containsExactly(30, 30, 30);
        assertThat(firstBlock(ArrayLayout.of(10, 1000), 4)).containsExactly(10, 250);
        assertThat(firstBlock(ArrayLayout.of(6).ghosts(3), 5)).containsExactly(3);
        assertThat(firstBlock(ArrayLayout.of(10_000, 10_000, 10_000), 1_000_000))
                .containsExactly(100, 100, 100);
    }

    @Test
    void whatCannotBeIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> ArrayLayout.of(1, 2, 3, 4));
        assertThatIllegalArgumentException().isThrownBy(() -> ArrayLayout.of(4, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> ArrayLayout.of(4).ghosts(-1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ArrayLayout.of(4, 4).periodic(true));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> firstBlock(ArrayLayout.of(2).ghosts(3).periodic(), 1))
                .withMessageContaining("wraps around");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> firstBlock(ArrayLayout.of(2000, 2000, 2000), 2))
                .withMessageContaining("use more ranks");
        Blocks blocks = new Blocks(ArrayLayout.of(8), 2, 0);
        assertThatIndexOutOfBoundsException().isThrownBy(() -> blocks.index(new int[] {5}));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> blocks.owner(new int[] {8}));
        assertThatIllegalArgumentException().isThrownBy(() -> blocks.index(new int[] {1, 1}));
    }
}
