package io.github.panampi.profiler.format;

import java.util.List;

/**
 * The times for which the garbage collector stopped a rank.
 *
 * @param longest the longest of them, in the order in which they happened
 */
public record Pauses(long count, long nanos, List<Pause> longest) {
    /** No pause. */
    public static final Pauses NONE = new Pauses(0, 0, List.of());

    /** One pause, on the clock of the samples. */
    public record Pause(long start, long end) {
        /** Refuses what no job writes. */
        public Pause {
            Require.counts(start, end, end - start);
        }
    }

    /** Refuses what no job writes. */
    public Pauses {
        Require.present(longest);
        Require.counts(count, nanos);
        longest = List.copyOf(longest);
    }
}
