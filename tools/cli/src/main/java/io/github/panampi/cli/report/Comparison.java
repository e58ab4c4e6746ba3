package io.github.panampi.cli.report;

import static io.github.panampi.cli.report.TextReport.timeIfAny;
import static io.github.panampi.cli.report.Words.count;
import static io.github.panampi.cli.report.Words.time;

import io.github.panampi.cli.report.Text.Column;
import io.github.panampi.profiler.format.FunctionProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Two runs side by side. Times are means over each run's ranks, so that runs of different sizes can be compared. */
final class Comparison {
    private final Text text = new Text();
    private final Run before;
    private final Run after;

    /** What is shown of one run. */
    record Run(String name, String job, List<String> notes, View view, List<View.RegionTime> regions) {
        long mean(long nanos) {
            return nanos / view.ranks().size();
        }
    }

    private record Change(String name, long before, long after) {
        long size() {
            return Math.abs(after - before);
        }
    }

    private Comparison(Run before, Run after) {
        this.before = before;
        this.after = after;
    }

    static String of(Run before, Run after) {
        Comparison comparison = new Comparison(before, after);
        comparison.write();
        return comparison.text.toString();
    }

    private void write() {
        introduce("A", before);
        introduce("B", after);
        List<Change> parts = changes(parts(before), parts(after));
        List<Change> functions = largestFirst(changes(functions(before), functions(after)));
        text.line("");
        text.line(verdict(parts));
        Change whole = new Change("Longest rank", before.view.longest(), after.view.longest());
        times("Mean of the ranks", Stream.concat(parts.stream(), Stream.of(whole)));
        Map<String, Long> callsBefore = calls(before);
        Map<String, Long> callsAfter = calls(after);
        List<Column<Change>> columns = new ArrayList<>(columns("Function"));
        columns.add(new Column<>("Calls in A", f -> count(callsBefore.getOrDefault(f.name, 0L))));
        columns.add(new Column<>("Calls in B", f -> count(callsAfter.getOrDefault(f.name, 0L))));
        text.table(columns, functions.stream());
        times(
                "Line",
                largestFirst(changes(lines(before), lines(after))).stream().limit(TextReport.ROWS));
        times(
                "Region",
                largestFirst(changes(regions(before), regions(after))).stream().limit(TextReport.ROWS));
        findings("A", before);
        findings("B", after);
    }

    private void introduce(String letter, Run run) {
        text.line(letter + " is " + run.name + ": " + run.job);
        run.notes.forEach(note -> text.line("  " + note));
    }

    private String verdict(List<Change> parts) {
        long a = before.view.longest();
        long b = after.view.longest();
        String took = "B took " + time(b) + " where A took " + time(a) + ".";
        Change most = largestFirst(parts).getFirst();
        return most.size() == 0
                ? took
                : took + " The largest change is " + time(most.size()) + (most.after < most.before ? " less" : " more")
                        + " for each rank in " + most.name.toLowerCase(Locale.ROOT) + ".";
    }

    private void findings(String letter, Run run) {
        List<String> findings = Findings.of(run.view);
        if (!findings.isEmpty()) {
            text.line("");
            findings.forEach(finding -> text.line(letter + ": " + finding));
        }
    }

    private Map<String, Long> parts(Run run) {
        View view = run.view;
        long outside =
                view.ranks().values().stream().mapToLong(View::nanosOutside).sum();
        long inCalls = view.total().nanosInCalls();
        Map<String, Long> parts = new LinkedHashMap<>();
        parts.put("Computing", outside);
        if (before.view.sampled() && after.view.sampled()) {
            long own = view.ownWork();
            parts.put("Computing", Math.max(0, outside - view.paused()));
            parts.put("Collector pauses", view.paused());
            parts.put("Waiting", view.waiting());
            parts.put("Transfer", Math.max(0, inCalls - view.waiting() - own));
            parts.put("panampi's own work", own);
        } else {
            parts.put("Calls", inCalls);
        }
        parts.replaceAll((_, nanos) -> run.mean(nanos));
        return parts;
    }

    private static Map<String, Long> functions(Run run) {
        Map<String, Long> times = new LinkedHashMap<>();
        run.view.functions().forEach(f -> times.put(f.name(), run.mean(f.nanos())));
        return times;
    }

    private static Map<String, Long> calls(Run run) {
        Map<String, Long> calls = new LinkedHashMap<>();
        for (FunctionProfile f : run.view.functions()) {
            calls.put(f.name(), f.calls());
        }
        return calls;
    }

    private static Map<String, Long> lines(Run run) {
        Map<String, Long> times = new LinkedHashMap<>();
        run.view.lines().forEach(line -> times.put(line.function() + " at " + line.at(), run.mean(line.nanos())));
        return times;
    }

    private static Map<String, Long> regions(Run run) {
        Map<String, Long> times = new LinkedHashMap<>();
        run.regions.forEach(region -> times.put(region.label(), run.mean(region.nanos())));
        return times;
    }

    private static List<Change> changes(Map<String, Long> before, Map<String, Long> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .map(name -> new Change(name, before.getOrDefault(name, 0L), after.getOrDefault(name, 0L)))
                .toList();
    }

    private static List<Change> largestFirst(List<Change> changes) {
        return changes.stream()
                .sorted(Comparator.comparingLong(Change::size).reversed())
                .toList();
    }

    private void times(String heading, Stream<Change> changes) {
        text.table(columns(heading), changes);
    }

    private static List<Column<Change>> columns(String heading) {
        return List.of(
                new Column<>(heading, Change::name),
                new Column<>("A", change -> timeIfAny(change.before)),
                new Column<>("B", change -> timeIfAny(change.after)),
                new Column<>(
                        "Change",
                        change -> change.size() == 0
                                ? "-"
                                : (change.after < change.before ? "-" : "+") + time(change.size())));
    }
}
