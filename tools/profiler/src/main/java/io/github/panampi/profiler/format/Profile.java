package io.github.panampi.profiler.format;

import java.util.List;

/**
 * One file of a profile.
 *
 * @param size the number of ranks in the job
 * @param ranks all of them, or one in the file that a rank of a failed job has left
 */
public record Profile(
        String format, int version, String program, String library, String started, int size, List<RankProfile> ranks) {
    /** The value of {@link #format}. */
    public static final String FORMAT = "panampi-profile";
    /** The newest {@link #version}. */
    public static final int VERSION = 2;

    /** Refuses what no job writes. */
    public Profile {
        Require.present(program, library, started, ranks);
        Require.that(size > 0, "the job has no ranks");
        ranks = List.copyOf(ranks);
        for (RankProfile rank : ranks) {
            Require.that(rank.rank() < size, "it has a rank past the job's size");
            for (RegionProfile region : rank.regions()) {
                for (Link link : region.traffic()) {
                    Require.that(link.from() < size && link.to() < size, "it has traffic past the job's size");
                }
            }
        }
    }
}
