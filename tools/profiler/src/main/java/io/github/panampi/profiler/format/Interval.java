package io.github.panampi.profiler.format;

import java.util.List;

/**
 * What a rank did between two sampled instants. Each list holds pairs of a key and a count.
 *
 * @param until the instant that ends it
 * @param resumed the start of its first call, if the rank was outside any call when it began; else a later start, or -1
 * @param sent the messages that it started, by {@link #channel}
 * @param received the messages that it finished receiving, by {@link #channel}
 * @param entered the collective calls that it began, by a number that is the same on all ranks of their communicator or team
 */
public record Interval(long until, long resumed, List<Long> sent, List<Long> received, List<Long> entered) {
    /** Tags are told apart only by their remainder, so that a tag for each step does not fill the memory. */
    public static final int TAG_CLASSES = 16;

    /** Refuses what no job writes. */
    public Interval {
        Require.present(sent, received, entered);
        Require.counts(until, resumed + 1);
        sent = pairs(sent);
        received = pairs(received);
        entered = pairs(entered);
    }

    /** Returns the key of the messages to or from a world rank with a tag. */
    public static long channel(int peer, int tag) {
        return (long) peer * TAG_CLASSES + tag % TAG_CLASSES;
    }

    static List<Long> pairs(List<Long> numbers) {
        Require.that(numbers.size() % 2 == 0, "a key has no count");
        return List.copyOf(numbers);
    }
}
