package io.github.panampi.profiler.format;

import java.util.List;

/**
 * What one rank did, over all of its threads.
 *
 * @param finished whether it got as far as closing its runtime
 * @param droppedEvents how many events its timeline had no room for
 * @param otherCallers the files of native libraries in its process that call MPI or OpenSHMEM themselves
 */
public record RankProfile(
        int rank,
        boolean finished,
        long droppedEvents,
        List<RegionProfile> regions,
        Samples samples,
        Pauses pauses,
        List<StuckCall> stuck,
        List<String> otherCallers) {
    /** Refuses what no job writes. */
    public RankProfile {
        Require.present(regions, samples, pauses, stuck, otherCallers);
        Require.counts(rank, droppedEvents);
        regions = List.copyOf(regions);
        stuck = List.copyOf(stuck);
        otherCallers = List.copyOf(otherCallers);
    }

    /** Returns this with the drift of its clock, which is known only once all ranks have closed. */
    public RankProfile withDrift(long drift) {
        Samples known = new Samples(samples.period(), drift, samples.places(), samples.calls(), samples.intervals());
        return new RankProfile(rank, finished, droppedEvents, regions, known, pauses, stuck, otherCallers);
    }
}
