package io.github.panampi.profiler;

import java.util.Arrays;
import java.util.Map;

/** Counts by key, in an open table that allocates only when it grows. */
final class Counts {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    /** Pairs of a key and its count. A count of 0 marks a free place. */
    private long[] table = new long[32];

    private int used;

    /** The place of the last key, which is often the next one too. */
    private int last;

    void increment(long key) {
        long[] pairs = table;
        if (pairs[last] == key && pairs[last + 1] != 0) {
            pairs[last + 1]++;
        } else {
            add(key, 1);
        }
    }

    private void add(long key, long count) {
        long[] pairs = table;
        int mask = pairs.length - 2;
        int at = (int) ((key * SPREAD) >>> Integer.SIZE) & mask;
        while (pairs[at + 1] != 0 && pairs[at] != key) {
            at = (at + 2) & mask;
        }
        boolean fresh = pairs[at + 1] == 0;
        last = at;
        pairs[at] = key;
        pairs[at + 1] += count;
        if (fresh && ++used > pairs.length / 4) {
            grow();
        }
    }

    private void grow() {
        long[] old = table;
        table = new long[2 * old.length];
        used = 0;
        for (int at = 0; at < old.length; at += 2) {
            if (old[at + 1] != 0) {
                add(old[at], old[at + 1]);
            }
        }
    }

    boolean isEmpty() {
        return used == 0;
    }

    /** Adds the counts to some sums, and starts again from none. */
    void moveTo(Map<Long, Long> sums) {
        long[] pairs = table;
        for (int at = 0; used > 0 && at < pairs.length; at += 2) {
            if (pairs[at + 1] != 0) {
                sums.merge(pairs[at], pairs[at + 1], Long::sum);
            }
        }
        Arrays.fill(pairs, 0);
        used = 0;
    }
}
