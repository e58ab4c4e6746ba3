package io.github.panampi.profiler.format;

import java.util.List;

/**
 * What a rank was doing at instants that all ranks share: the multiples of a period, on rank 0's clock.
 *
 * @param period the time between instants, or 0 if there are none. Another rank's is this times a power of two.
 * @param drift how far the rank's clock moved away from rank 0's during the job
 */
public record Samples(long period, long drift, List<Place> places, List<Sample> calls, List<Interval> intervals) {
    /** What a profile of version 1 has. */
    public static final Samples NONE = new Samples(0, 0, List.of(), List.of(), List.of());

    /** No rank keeps more instants than this. */
    public static final int MOST_INSTANTS = 2048;

    /** Refuses what no job writes. */
    public Samples {
        Require.present(places, calls, intervals);
        Require.counts(period, drift);
        places = List.copyOf(places);
        calls = List.copyOf(calls);
        intervals = List.copyOf(intervals);
        for (Sample call : calls) {
            Require.that(call.place() < places.size(), "a sample has no place");
            Require.that(period > 0 && call.end() / period <= MOST_INSTANTS, "a sample lies past the job's end");
        }
    }
}
