package io.github.panampi.profiler;

import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.StuckCall;
import io.github.panampi.tool.Activity;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.ToolContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one thread has done, by region. A span of panampi's own work gets all of its time, and so the calls within it none.
 *
 * <p>Counting takes no lock, so the snapshot of a failing rank may miss a call that another thread is just counting.
 */
final class ThreadLog {
    /** Past these, as when a name has the step's number in it, a new region counts as the one around it. */
    private static final int MOST_REGIONS = 1000;

    private static final int DEEPEST = 32;
    private static final long NEVER = -1;

    final Thread thread = Thread.currentThread();

    private final Sampler sampler;
    private final List<Tally> tallies = new ArrayList<>(List.of(new Tally(List.of())));
    private final Deque<Visit> visits = new ArrayDeque<>();
    private final LastReceive postponed = new LastReceive();
    private Tally current = tallies.getFirst();
    /** Up to when the regions have been given their time. This and the next are readings of the stopwatch. */
    private long since = NEVER;

    private long latest;

    /** The id of the function that the thread is in, or -1. A reference would cost the collector's write barrier. */
    private int inside = -1;

    private long insideSince;
    private int spans;
    private @Nullable Span outermost;
    private long spanStart;
    private long spanDue;

    private record Visit(Tally outer, long nanoTime) {}

    ThreadLog(Sampler sampler) {
        this.sampler = sampler;
    }

    void startAt(long time) {
        if (since == NEVER) {
            since = time;
        }
    }

    void entering(NativeFunction function, long nanoTime) {
        inside = function.id();
        insideSince = nanoTime;
    }

    void count(Invocation call, long start, long end, Stopwatch watch) {
        inside = -1;
        long nanos = spans == 0 ? end - start : 0;
        if (watch.running()) {
            startAt(watch.at(start));
            latest = watch.at(end);
            if (sampler.idleAt(end) && postponed.take(call, nanos)) {
                return;
            }
        }
        postponed.countIn(current, sampler);
        sampler.call(call, start, end, watch.running() && spans == 0 ? current.path : null);
        if (watch.running()) {
            current.count(call, nanos);
        }
    }

    /** Counts a call that panampi has made for itself, whose data is not the program's. */
    void countOwn(Invocation call, long start, long end, Stopwatch watch) {
        inside = -1;
        postponed.countIn(current, sampler);
        boolean counts = watch.running() && spans == 0;
        sampler.call(call, start, end, counts ? current.path : null);
        if (counts) {
            startAt(watch.at(start));
            latest = watch.at(end);
            current.countTime(call.function(), end - start);
        }
    }

    synchronized void countLine(Activity activity, String name, long nanos) {
        current.countLine(Sampler.text(activity.caller()), name, spans == 0 ? nanos : 0);
    }

    void beginSpan(Span span) {
        if (spans++ == 0) {
            postponed.countIn(current, sampler);
            outermost = span;
            spanStart = System.nanoTime();
            spanDue = sampler.begin(span, spanStart);
        }
    }

    void endSpan(Span span, Stopwatch watch, Settings settings, Timeline timeline) {
        // A span may have begun before the profile.
        if (spans == 0 || --spans > 0 || !watch.running()) {
            return;
        }
        long end = System.nanoTime();
        startAt(watch.at(spanStart));
        latest = watch.at(end);
        String name = current.countSpan(span, end - spanStart);
        if (end >= spanDue) {
            sampler.sample(span, name, spanStart, end, current.path);
        }
        if (settings.lines()) {
            countLine(span, name, end - spanStart);
        }
        timeline.addOwnWork(name, spanStart, end);
    }

    /** Counts what the thread is in, if anything, as if it ended now. Any thread may ask. */
    synchronized Optional<StuckCall> stuck(
            Stopwatch watch, Map<Integer, NativeFunction> functions, ToolContext context) {
        Span span = spans > 0 ? outermost : null;
        NativeFunction function = functions.get(inside);
        long start = span == null ? insideSince : spanStart;
        long now = System.nanoTime();
        String name;
        if (span != null) {
            name = current.countSpan(span, now - start);
        } else if (function != null) {
            name = function.name();
            current.countTime(function, now - start);
        } else {
            return Optional.empty();
        }
        startAt(watch.at(start));
        latest = watch.at(now);
        String at = Sampler.text(context.caller(thread));
        sampler.stuck(name, at, start, now, current.path);
        return Optional.of(new StuckCall(name, at, now - start));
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
        postponed.countIn(current, sampler);
        startAt(time);
        latest = Math.max(latest, time);
        current.nanos += latest - since;
        since = latest;
    }

    /** Returns the regions, with their time up to this thread's last event or to a later moment. */
    synchronized List<RegionProfile> snapshot(int rank, long until) {
        settle(Math.max(until, latest));
        sampler.handIn();
        List<RegionProfile> regions = new ArrayList<>();
        for (Tally tally : tallies) {
            regions.add(tally.snapshot(rank));
        }
        return regions;
    }
}
