package io.github.panampi.profiler.format;

import java.util.List;

/**
 * A call that was under way at one or more of the sampled instants.
 *
 * @param place an index into {@link Samples#places}
 * @param received the messages that it received, as in {@link Interval#received}
 * @param receiver the rank to which it sent a message, or -1
 * @param group the communicator or team of a collective call, as in {@link Interval#entered}, or 0
 */
public record Sample(int place, long start, long end, long bytes, List<Long> received, int receiver, long group) {
    /** Refuses what no job writes. */
    public Sample {
        Require.present(received);
        Require.counts(place, start, end - start, end, bytes, receiver + 1L);
        received = Interval.pairs(received);
    }
}
