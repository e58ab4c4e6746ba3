package io.github.panampi.profiler.format;

import java.util.List;

/**
 * What one rank did, over all of its threads.
 *
 * @param finished whether it got as far as closing its runtime
 * @param droppedEvents how many events its timeline had no room for
 */
public record RankProfile(int rank, boolean finished, long droppedEvents, List<RegionProfile> regions) {
    /** Refuses what no job writes. */
    public RankProfile {
        Require.present(regions);
        Require.counts(rank, droppedEvents);
        regions = List.copyOf(regions);
    }
}
