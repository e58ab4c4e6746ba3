package io.github.panampi.lifecycle.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OverlapsTest {
    private static final int LENGTH = 200;

    private record Strided(Shape shape, long extent) implements Item {}

    /** A region, and the elements that it covers among those of all arrays. */
    private record Drawn(Region<?> region, BitSet cells) {}

    private static Drawn draw(Random random, int[][] arrays) {
        int array = random.nextInt(arrays.length);
        int count = random.nextInt(5);
        int stride = 1 + random.nextInt(20);
        int first = random.nextInt(LENGTH - count * stride);
        BitSet cells = new BitSet();
        for (int i = 0; i < count; i++) {
            cells.set(array * LENGTH + first + i * stride);
        }
        Buf<int[]> whole = Buf.of(arrays[array]);
        Item item = new Strided(Shape.of(Type.INT), (long) stride * Integer.BYTES);
        return new Drawn(
                stride == 1 ? Region.of(whole.slice(first, count)) : ShapedRegion.over(whole, first, count, item),
                cells);
    }

    /** The same regions meet in ever new roles, so that a mark from an earlier check could mislead. */
    @Test
    void regionsOverlapExactlyWhenTheyShareAnElement() {
        Random random = new Random(1);
        int[][] arrays = new int[2][LENGTH];
        int overlapping = 0;
        for (int round = 0; round < 100; round++) {
            List<Drawn> pool = new ArrayList<>();
            while (pool.size() < 10) {
                pool.add(draw(random, arrays));
            }
            for (int call = 0; call < 100; call++) {
                List<Drawn> written = pick(random, pool);
                List<Drawn> read = pick(random, pool);
                BitSet covered = new BitSet();
                boolean expected = false;
                for (Drawn each : written) {
                    expected |= covered.intersects(each.cells);
                    covered.or(each.cells);
                }
                expected |= read.stream().anyMatch(each -> covered.intersects(each.cells));
                overlapping += expected ? 1 : 0;

                for (int again = 0; again < 2; again++) {
                    assertThat(Overlaps.find(regions(written), regions(read)) != null)
                            .isEqualTo(expected);
                }
                Drawn one = read.getFirst();
                Drawn other = read.getLast();
                assertThat(one.region.overlaps(other.region)).isEqualTo(one.cells.intersects(other.cells));
            }
        }
        assertThat(overlapping).isBetween(1000, 9000);
    }

    private static List<Drawn> pick(Random random, List<Drawn> pool) {
        return random.ints(1 + random.nextInt(3), 0, pool.size())
                .mapToObj(pool::get)
                .toList();
    }

    private static List<? extends Region<?>> regions(List<Drawn> drawn) {
        return drawn.stream().map(Drawn::region).toList();
    }
}
