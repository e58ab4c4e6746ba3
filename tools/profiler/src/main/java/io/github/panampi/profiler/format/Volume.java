package io.github.panampi.profiler.format;

import java.util.ArrayList;
import java.util.List;

/**
 * Data that went one way.
 *
 * @param sizes how many messages had 0 bytes, 1, 2 to 3, 4 to 7, and so on
 */
public record Volume(long bytes, List<Long> sizes) {
    /** No data. */
    public static final Volume NONE = new Volume(0, List.of());

    /** Refuses what no job writes. */
    public Volume {
        Require.present(sizes);
        sizes = List.copyOf(sizes);
        Require.counts(bytes);
        sizes.forEach(Require::counts);
        Require.that(sizes.size() <= Long.SIZE, "a histogram is too long");
    }

    /** Returns the number of messages. */
    public long messages() {
        return sizes.stream().mapToLong(Long::longValue).sum();
    }

    /** Returns the sum of two volumes. */
    public Volume plus(Volume other) {
        List<Long> sum = new ArrayList<>();
        for (int i = 0; i < Math.max(sizes.size(), other.sizes.size()); i++) {
            sum.add(count(i) + other.count(i));
        }
        return new Volume(bytes + other.bytes, sum);
    }

    /** Returns the number of messages in one class of sizes. */
    public long count(int sizeClass) {
        return sizeClass < sizes.size() ? sizes.get(sizeClass) : 0;
    }
}
