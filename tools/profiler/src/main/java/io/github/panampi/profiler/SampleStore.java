package io.github.panampi.profiler;

import io.github.panampi.profiler.format.Interval;
import io.github.panampi.profiler.format.Place;
import io.github.panampi.profiler.format.Sample;
import io.github.panampi.profiler.format.Samples;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A rank's samples, in bounded memory. When it is full, the period doubles and every second instant goes, so the instants
 * stay even over a job of any length, and those of a rank with a longer period are still instants of the others.
 *
 * <p>It takes times as {@link System#nanoTime}, and keeps them from the start of the profile.
 */
final class SampleStore {
    /** About a millisecond. A round number could keep in step with a program's timer. */
    private static final long FIRST_PERIOD = 1_003_001;

    private static final int INSTANTS_OF_A_JOB = 1 << 17;
    private static final int FEWEST_INSTANTS = 128;
    /** A rank with many peers or threads keeps fewer instants. */
    private static final int ENTRIES_OF_AN_INSTANT = 32;

    private final Map<Place, Integer> places = new LinkedHashMap<>();
    private final List<Sample> calls = new ArrayList<>();
    private Map<Long, Sums> intervals = new TreeMap<>();
    private int mostInstants = FEWEST_INSTANTS;
    private long zero = System.nanoTime();
    private long period = FIRST_PERIOD;
    private long entries;

    private static final class Sums {
        final Map<Long, Long> sent = new HashMap<>();
        final Map<Long, Long> received = new HashMap<>();
        final Map<Long, Long> entered = new HashMap<>();
        long resumed = Long.MAX_VALUE;

        int size() {
            return sent.size() + received.size() + entered.size();
        }

        Sums plus(Sums other) {
            other.sent.forEach((key, count) -> sent.merge(key, count, Long::sum));
            other.received.forEach((key, count) -> received.merge(key, count, Long::sum));
            other.entered.forEach((key, count) -> entered.merge(key, count, Long::sum));
            resumed = Math.min(resumed, other.resumed);
            return this;
        }
    }

    /** Starts the profile, and forgets what came before it. */
    synchronized void start(int ranks, long nanoTime) {
        mostInstants = Math.clamp(INSTANTS_OF_A_JOB / ranks, FEWEST_INSTANTS, Samples.MOST_INSTANTS);
        zero = nanoTime;
        period = FIRST_PERIOD;
        entries = 0;
        calls.clear();
        intervals.clear();
    }

    synchronized long sinceStart(long nanoTime) {
        return Math.max(0, nanoTime - zero);
    }

    /** Returns the first instant after a time that has come. */
    synchronized long instantAfter(long nanoTime) {
        long time = sinceStart(nanoTime);
        makeRoom(time);
        return zero + roundUp(time + 1);
    }

    private void makeRoom(long time) {
        while (time / period >= mostInstants
                || (entries > (long) ENTRIES_OF_AN_INSTANT * mostInstants && time / period > FEWEST_INSTANTS / 4)) {
            thin();
        }
    }

    private void thin() {
        period *= 2;
        calls.removeIf(call -> roundUp(call.start()) >= call.end());
        Map<Long, Sums> finer = intervals;
        intervals = new TreeMap<>();
        finer.forEach((until, sums) -> intervals.merge(roundUp(until), sums, Sums::plus));
        entries =
                calls.size() + intervals.values().stream().mapToLong(Sums::size).sum();
    }

    private long roundUp(long time) {
        return Math.ceilDiv(time, period) * period;
    }

    synchronized boolean coversAnInstant(long start, long end) {
        return roundUp(sinceStart(start)) < sinceStart(end);
    }

    /** Takes the counts of what a thread did before an instant. */
    synchronized void count(long until, Counts sent, Counts received, Counts entered) {
        if (!sent.isEmpty() || !received.isEmpty() || !entered.isEmpty()) {
            Sums sums = sums(sinceStart(until));
            entries -= sums.size();
            sent.moveTo(sums.sent);
            received.moveTo(sums.received);
            entered.moveTo(sums.entered);
            entries += sums.size();
        }
    }

    private Sums sums(long until) {
        return intervals.computeIfAbsent(roundUp(until), _ -> new Sums());
    }

    /** Notes the start of a thread's first call since an instant. */
    synchronized void resumed(long nanoTime) {
        long start = sinceStart(nanoTime);
        Sums sums = sums(start + 1);
        sums.resumed = Math.min(sums.resumed, start);
    }

    synchronized int indexOf(Place place) {
        return places.computeIfAbsent(place, _ -> places.size());
    }

    synchronized void add(Sample call) {
        makeRoom(call.end());
        calls.add(call);
        entries += 1 + call.received().size() / 2;
    }

    synchronized Samples snapshot() {
        List<Interval> stored = new ArrayList<>();
        intervals.forEach((until, sums) -> stored.add(new Interval(
                until,
                sums.resumed == Long.MAX_VALUE ? -1 : sums.resumed,
                pairs(sums.sent),
                pairs(sums.received),
                pairs(sums.entered))));
        return new Samples(period, 0, List.copyOf(places.keySet()), calls, stored);
    }

    static List<Long> pairs(Map<Long, Long> counts) {
        return counts.entrySet().stream()
                .flatMap(count -> Stream.of(count.getKey(), count.getValue()))
                .toList();
    }
}
