package io.github.panampi.cli.report;

import io.github.panampi.profiler.format.Interval;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** How far the job has come at an instant: the messages that are under way, and each rank's count of collective calls. */
final class Balances {
    /** By sender and then by channel, the messages that were sent and not yet received. */
    private final Map<Integer, Map<Long, Long>> underWay = new HashMap<>();
    /** By group and then by member, the collective calls that were begun. */
    private final Map<Long, Map<Integer, Long>> entered = new HashMap<>();

    /** Learns a rank's groups, of which it is a member before its first call in them too. */
    void enrol(int rank, Interval interval) {
        for (int i = 0; i < interval.entered().size(); i += 2) {
            members(interval.entered().get(i)).putIfAbsent(rank, 0L);
        }
    }

    void add(int rank, Interval interval) {
        List<Long> sent = interval.sent();
        for (int i = 0; i < sent.size(); i += 2) {
            change(rank, sent.get(i), sent.get(i + 1));
        }
        List<Long> received = interval.received();
        for (int i = 0; i < received.size(); i += 2) {
            change(peer(received.get(i)), towards(rank, received.get(i)), -received.get(i + 1));
        }
        List<Long> begun = interval.entered();
        for (int i = 0; i < begun.size(); i += 2) {
            members(begun.get(i)).merge(rank, begun.get(i + 1), Long::sum);
        }
    }

    private void change(int sender, long channel, long by) {
        from(sender).merge(channel, by, (a, b) -> a + b == 0 ? null : a + b);
    }

    private Map<Long, Long> from(int sender) {
        return underWay.computeIfAbsent(sender, _ -> new HashMap<>());
    }

    private Map<Integer, Long> members(long group) {
        return entered.computeIfAbsent(group, _ -> new HashMap<>());
    }

    static int peer(long channel) {
        return (int) (channel / Interval.TAG_CLASSES);
    }

    /** Turns a receiver's name for a channel into its sender's. */
    private static long towards(int receiver, long channel) {
        return Interval.channel(receiver, (int) (channel % Interval.TAG_CLASSES));
    }

    /** Returns the ranks that have yet to send some of the messages that a call of a rank will receive. */
    IntStream yetToSend(int rank, List<Long> received) {
        return IntStream.range(0, received.size() / 2)
                .filter(i -> {
                    long channel = received.get(2 * i);
                    return from(peer(channel)).getOrDefault(towards(rank, channel), 0L) < received.get(2 * i + 1);
                })
                .map(i -> peer(received.get(2 * i)));
    }

    /** Returns the ranks that have yet to receive something from a rank. */
    IntStream yetToReceive(int rank) {
        return from(rank).entrySet().stream()
                .filter(channel -> channel.getValue() > 0)
                .mapToInt(channel -> peer(channel.getKey()));
    }

    /** Returns the members of a group that have yet to begin the collective call that a rank began last. */
    IntStream yetToEnter(int rank, long group) {
        Map<Integer, Long> members = members(group);
        long own = members.getOrDefault(rank, 0L);
        return members.entrySet().stream()
                .filter(member -> member.getValue() < own)
                .mapToInt(Map.Entry::getKey);
    }

    /** Does the same for all groups of the rank. */
    IntStream yetToEnter(int rank) {
        return entered.entrySet().stream()
                .filter(group -> group.getValue().containsKey(rank))
                .flatMapToInt(group -> yetToEnter(rank, group.getKey()));
    }
}
