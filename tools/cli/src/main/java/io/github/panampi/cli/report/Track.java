package io.github.panampi.cli.report;

import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Interval;
import io.github.panampi.profiler.format.Pauses.Pause;
import io.github.panampi.profiler.format.Place;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.Sample;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One rank's samples, played forward from instant to instant. */
final class Track {
    static final long NEVER = Long.MAX_VALUE;

    final int rank;

    private final RankProfile profile;
    private final Deque<Sample> coming;
    private final Deque<Interval> intervals;
    private final Deque<Pause> pauses;
    private final List<Sample> active = new ArrayList<>();
    private final Map<Function, Double> weights = new HashMap<>();
    private final long lastEnd;
    private long now;
    private long next;

    private record Function(List<String> path, String name) {}

    Track(RankProfile profile, long period) {
        this.profile = profile;
        rank = profile.rank();
        coming = sorted(profile.samples().calls(), Comparator.comparingLong(Sample::start));
        intervals = sorted(profile.samples().intervals(), Comparator.comparingLong(Interval::until));
        pauses = sorted(profile.pauses().longest(), Comparator.comparingLong(Pause::start));
        lastEnd = coming.stream().mapToLong(Sample::end).max().orElse(0);

        Map<Function, Long> hits = new HashMap<>();
        for (Sample call : coming) {
            hits.merge(
                    function(call), Math.ceilDiv(call.end(), period) - Math.ceilDiv(call.start(), period), Long::sum);
        }
        for (RegionProfile region : profile.regions()) {
            for (FunctionProfile counted : region.functions()) {
                Function function = new Function(region.path(), counted.name());
                weights.put(function, (double) counted.nanos() / Math.max(1, hits.getOrDefault(function, 0L)));
            }
        }
    }

    private static <T> Deque<T> sorted(List<T> items, Comparator<T> order) {
        return new ArrayDeque<>(items.stream().sorted(order).toList());
    }

    private Function function(Sample call) {
        return new Function(place(call).path(), place(call).function());
    }

    Place place(Sample call) {
        return profile.samples().places().get(call.place());
    }

    /** Returns the time that one instant in a call stands for, so that a function's hits add up to its exact time. */
    double weight(Sample call) {
        return weights.getOrDefault(function(call), 0.0);
    }

    long lastEnd() {
        return lastEnd;
    }

    void advance(long instant, Balances balances) {
        now = instant;
        while (!intervals.isEmpty() && intervals.getFirst().until() <= now) {
            balances.add(rank, intervals.removeFirst());
        }
        while (!coming.isEmpty() && coming.getFirst().start() <= now) {
            active.add(coming.removeFirst());
        }
        active.removeIf(call -> call.end() <= now);
        while (!pauses.isEmpty() && pauses.getFirst().end() <= now) {
            pauses.removeFirst();
        }
        next = active.stream().mapToLong(Sample::end).min().orElseGet(this::resumed);
    }

    private long resumed() {
        return intervals.stream()
                .mapToLong(Interval::resumed)
                .filter(start -> start > now)
                .findFirst()
                .orElse(NEVER);
    }

    /** Returns the calls that its threads are in. */
    List<Sample> calls() {
        return active;
    }

    /** Tells whether it is outside any call. A rank that was stopped in one never came out. */
    boolean computing() {
        return active.isEmpty() && (profile.stuck().isEmpty() || now < lastEnd);
    }

    boolean paused() {
        return !pauses.isEmpty() && pauses.getFirst().start() <= now;
    }

    /** Returns the earliest time at which it can do something new for another rank. */
    long next() {
        return next;
    }

    /** Returns the time by which a call had all that it needed from others. A call that was stuck never had. */
    long satisfied(Sample call) {
        return !profile.stuck().isEmpty() && call.end() == lastEnd ? NEVER : call.end();
    }

    /** Tells whether it is in a call that will receive from a rank. */
    boolean receivesFrom(int sender) {
        for (Sample call : active) {
            for (int i = 0; i < call.received().size(); i += 2) {
                if (Balances.peer(call.received().get(i)) == sender) {
                    return true;
                }
            }
        }
        return false;
    }
}
