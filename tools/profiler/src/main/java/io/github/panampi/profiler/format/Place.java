package io.github.panampi.profiler.format;

import java.util.List;

/**
 * Where sampled calls were made.
 *
 * @param path the region
 * @param at the line of the program
 */
public record Place(List<String> path, String function, String at, Awaits awaits) {
    /** Whom a function can wait for, besides the ranks that its {@link Sample} names. */
    public enum Awaits {
        /** Nobody. */
        NAMED,
        /** The ranks that have yet to answer a send or a collective operation which this rank started earlier. */
        PENDING,
        /** Any rank, as a wait for a variable does. */
        ANYONE,
        /** Any rank, and for longer than the call lasted: it was a test that found nothing. */
        LATER
    }

    /** Refuses what no job writes. */
    public Place {
        Require.present(path, function, at, awaits);
        path = List.copyOf(path);
    }
}
