package io.github.panampi.profiler;

import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.tool.Invocation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * What one thread has done, by region. Times are readings of the recorder's stopwatch.
 *
 * <p>Counting takes no lock, so the snapshot of a failing rank may miss a call that another thread is just counting.
 */
final class ThreadLog {
    /** Past these, as when a name has the step's number in it, a new region counts as the one around it. */
    private static final int MOST_REGIONS = 1000;

    private static final int DEEPEST = 32;
    private static final long NEVER = -1;

    final Thread thread = Thread.currentThread();

    private final List<Tally> tallies = new ArrayList<>(List.of(new Tally(List.of())));
    private final Deque<Visit> visits = new ArrayDeque<>();
    private final LastReceive postponed = new LastReceive();
    private Tally current = tallies.getFirst();
    /** Up to when the regions have been given their time. */
    private long since = NEVER;

    private long latest;

    private record Visit(Tally outer, long nanoTime) {}

    void startAt(long time) {
        if (since == NEVER) {
            since = time;
        }
    }

    void count(Invocation call, long start, long end) {
        startAt(start);
        latest = end;
        if (!postponed.take(call, end - start)) {
            postponed.countIn(current);
            current.count(call, end - start);
        }
    }

    synchronized void countLine(Invocation call, long nanos) {
        current.countLine(call, nanos);
    }

    synchronized void begin(String name, long time, long nanoTime) {
        settle(time);
        visits.push(new Visit(current, nanoTime));
        Tally inner = current.inner.get(name);
        if (inner == null && tallies.size() <= MOST_REGIONS && current.path.size() < DEEPEST) {
            List<String> path = new ArrayList<>(current.path);
            path.add(name);
            inner = new Tally(path);
            current.inner.put(name, inner);
            tallies.add(inner);
        }
        current = inner == null ? current : inner;
    }

    /** Ends the innermost region, and returns the {@link System#nanoTime} at which it began. */
    synchronized long end(long time) {
        settle(time);
        Visit visit = visits.pop();
        current = visit.outer;
        return visit.nanoTime;
    }

    private void settle(long time) {
        postponed.countIn(current);
        startAt(time);
        latest = Math.max(latest, time);
        current.nanos += latest - since;
        since = latest;
    }

    /** Returns the regions, with their time up to this thread's last event or to a later moment. */
    synchronized List<RegionProfile> snapshot(int rank, long until) {
        settle(Math.max(until, latest));
        List<RegionProfile> regions = new ArrayList<>();
        for (Tally tally : tallies) {
            regions.add(tally.snapshot(rank));
        }
        return regions;
    }
}
