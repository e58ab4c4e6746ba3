package io.github.panampi.junit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;

/** What the ranks have answered to one order, and the verdict that follows. */
final class Round {
    private final JobPlan plan;
    private final Set<Integer> pending = new TreeSet<>();
    private final SortedMap<Integer, List<Trace>> failures = new TreeMap<>();
    private final SortedMap<Integer, Trace> stuck = new TreeMap<>();
    private final SortedMap<Integer, String> skips = new TreeMap<>();
    private @Nullable String jobFailure;
    private boolean missed;

    Round(JobPlan plan) {
        this.plan = plan;
        expectEveryRank();
    }

    void expectEveryRank() {
        IntStream.range(0, plan.ranks()).forEach(pending::add);
    }

    void add(int rank, Message message) {
        switch (message) {
            case Message.Failed(Trace trace) ->
                failures.computeIfAbsent(rank, _ -> new ArrayList<>()).add(trace);
            case Message.Stuck(Trace trace) -> stuck.put(rank, trace);
            case Message.Skipped(String reason) -> skips.put(rank, reason);
            case Message.Missed _ -> missed = true;
            case Message.Ready _, Message.Done _ -> pending.remove(rank);
            default -> throw new IllegalStateException("Rank " + rank + " sent " + message);
        }
    }

    /** Records a failure that belongs to no one rank. */
    void failJob(String reason) {
        jobFailure = reason;
    }

    Set<Integer> pending() {
        return pending;
    }

    boolean allPendingAreLocated() {
        return stuck.keySet().containsAll(pending);
    }

    boolean failed() {
        return jobFailure != null || !failures.isEmpty();
    }

    boolean missed() {
        return missed;
    }

    /** Returns if every rank passed, and otherwise throws what JUnit should report. */
    void conclude() {
        if (failed()) {
            throw failure();
        }
        if (missed) {
            throw new AssertionError(plan.label() + ": the ranks did not find this test. "
                    + "A test's arguments must be the same in every JVM.");
        }
        if (!skips.isEmpty()) {
            throw new TestAbortedException(plan.label() + ", rank " + skips.firstKey() + ": "
                    + skips.firstEntry().getValue());
        }
    }

    /** The message has a line for each rank. The first rank's stack is the error's own; the others are suppressed. */
    private AssertionError failure() {
        List<Map.Entry<String, Trace>> traces = new ArrayList<>();
        failures.forEach((rank, all) ->
                all.forEach(trace -> traces.add(Map.entry("rank " + rank + ": " + trace.headline(), trace))));
        stuck.forEach((rank, trace) -> {
            if (!failures.containsKey(rank)) {
                traces.add(Map.entry("rank " + rank + " " + trace.headline(), trace));
            }
        });

        List<String> lines = new ArrayList<>();
        if (jobFailure != null) {
            lines.add(jobFailure);
        }
        traces.forEach(trace -> lines.add(trace.getKey()));
        skips.forEach((rank, reason) -> lines.add("rank " + rank + " skipped the test: " + reason));
        String message = plan.label() + ": " + String.join("\n", lines);
        if (traces.isEmpty()) {
            return new AssertionError(message);
        }
        AssertionError error = traces.removeFirst().getValue().toError(message);
        traces.forEach(trace -> error.addSuppressed(trace.getValue().toError(trace.getKey())));
        return error;
    }
}
