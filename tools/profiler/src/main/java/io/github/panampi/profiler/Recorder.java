package io.github.panampi.profiler;

import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.StuckCall;
import io.github.panampi.tool.CallObserver;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Span;
import io.github.panampi.tool.ToolContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Times the calls of this rank. Each thread counts in a log of its own, so a call takes no lock. */
final class Recorder {
    final Settings settings;
    final Timeline timeline;
    final SampleStore samples = new SampleStore();

    private final Map<Integer, NativeFunction> functions = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // A process has one recorder.
    private final ThreadLocal<ThreadLog> mine = ThreadLocal.withInitial(this::register);

    private final List<ThreadLog> logs = new ArrayList<>();
    /** What threads that have ended did, summed so that many short threads take no more room than one. */
    private List<RegionProfile> retired = List.of();
    /** The log of the thread that opened the runtime. */
    private @Nullable ThreadLog opener;

    private int rank;
    private volatile Stopwatch stopwatch = new Stopwatch(false, 0);

    Recorder(Settings settings) {
        this.settings = settings;
        this.timeline = new Timeline(settings.events());
    }

    void start(ToolContext context, Clock clock) {
        rank = context.rank();
        samples.start(context.size(), clock.zero());
        opener = mine.get();
        opener.startAt(0);
        setRunning(true);
    }

    synchronized void setRunning(boolean running) {
        long now = System.nanoTime();
        long reading = stopwatch.at(now);
        stopwatch = new Stopwatch(running, running ? now - reading : reading);
    }

    /** Sets the clock back by a time that has just passed without a call. */
    synchronized void leaveOut(long nanos) {
        if (stopwatch.running()) {
            stopwatch = new Stopwatch(true, stopwatch.base() + nanos);
        }
    }

    Interceptor interceptor(NativeFunction function) {
        functions.put(function.id(), function);
        return settings.lines() || settings.jfr() || settings.events() > 0 ? this::trace : new Counter();
    }

    private final class Counter implements CallObserver {
        @Override
        public void entering(NativeFunction function, long start) {
            log().entering(function, start);
        }

        @Override
        public void observe(Invocation call, long start, long end) {
            log().count(call, start, end, stopwatch);
        }
    }

    Interceptor ownInterceptor(NativeFunction function) {
        functions.put(function.id(), function);
        return new OwnCounter();
    }

    private final class OwnCounter implements CallObserver {
        @Override
        public void entering(NativeFunction function, long start) {
            log().entering(function, start);
        }

        @Override
        public void observe(Invocation call, long start, long end) {
            log().countOwn(call, start, end, stopwatch);
        }
    }

    private void trace(Invocation call) {
        Stopwatch watch = stopwatch;
        ThreadLog log = log();
        CallEvent event = settings.jfr() && watch.running() ? CallEvent.begun() : null;
        long start = System.nanoTime();
        log.entering(call.function(), start);
        call.proceed();
        long end = System.nanoTime();
        if (event != null) {
            event.finish(call);
        }
        log.count(call, start, end, watch);
        if (settings.lines() && watch.running()) {
            log.countLine(call, call.function().name(), end - start);
        }
        timeline.addCall(call, start, end, watch.running());
    }

    void beginSpan(Span span) {
        log().beginSpan(span);
    }

    void endSpan(Span span) {
        log().endSpan(span, stopwatch, settings, timeline);
    }

    void beginRegion(String name) {
        long now = System.nanoTime();
        log().begin(name, stopwatch.at(now), now);
    }

    void endRegion(String name) {
        long now = System.nanoTime();
        long began = log().end(stopwatch.at(now));
        if (stopwatch.running()) {
            timeline.addRegion(name, began, now);
        }
    }

    private ThreadLog log() {
        ThreadLog log = opener;
        return log != null && log.thread.equals(Thread.currentThread()) ? log : mine.get();
    }

    private synchronized ThreadLog register() {
        List<RegionProfile> ended = new ArrayList<>(retired);
        logs.removeIf(log -> {
            boolean gone = !log.thread.isAlive() && !log.equals(opener);
            if (gone) {
                ended.addAll(log.snapshot(rank, 0));
            }
            return gone;
        });
        retired = byPath(ended);
        ThreadLog log = new ThreadLog(new Sampler(samples));
        logs.add(log);
        return log;
    }

    /** Counts the calls that other threads are still in, and returns them. */
    synchronized List<StuckCall> stuck(ToolContext context) {
        return logs.stream()
                .filter(log -> stopwatch.running() && !log.thread.equals(Thread.currentThread()))
                .flatMap(log -> log.stuck(stopwatch, functions, context).stream())
                .toList();
    }

    /**
     * Stops, and returns what all threads did. The opener's time is that of the whole profile, and another thread's runs
     * from its first call or region to its last.
     */
    synchronized List<RegionProfile> stop() {
        setRunning(false);
        List<RegionProfile> all = new ArrayList<>(retired);
        for (ThreadLog log : logs) {
            all.addAll(log.snapshot(rank, log.equals(opener) ? stopwatch.base() : 0));
        }
        return byPath(all);
    }

    private static List<RegionProfile> byPath(List<RegionProfile> regions) {
        Map<List<String>, List<RegionProfile>> groups = new LinkedHashMap<>();
        for (RegionProfile region : regions) {
            groups.computeIfAbsent(region.path(), _ -> new ArrayList<>()).add(region);
        }
        List<RegionProfile> sums = new ArrayList<>();
        groups.forEach((path, parts) -> sums.add(RegionProfile.sum(path, parts)));
        return sums;
    }
}
