package io.github.panampi.cli.report;

import static io.github.panampi.cli.report.Words.count;
import static io.github.panampi.cli.report.Words.share;
import static io.github.panampi.cli.report.Words.time;

import io.github.panampi.cli.report.Text.Column;
import io.github.panampi.cli.report.View.LineTime;
import io.github.panampi.cli.report.View.RegionTime;
import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Link;
import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.Volume;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The summary for a terminal. Counts and bytes are exact. */
final class TextReport {
    /** How many rows the tables of ranks, pairs, regions and lines get. The page has the rest. */
    static final int ROWS = 10;

    private static final String TOTAL = "Total";

    private final Text text = new Text();
    private final View view;

    private TextReport(View view) {
        this.view = view;
    }

    static String of(Profile profile, List<String> notes, View view, List<RegionTime> regions) {
        TextReport report = new TextReport(view);
        report.text.line(profile.program());
        report.text.line(job(profile));
        notes.forEach(report.text::line);
        report.findings();
        report.summary();
        report.functions();
        report.ownWork();
        report.ranks();
        report.lines();
        report.traffic();
        report.sizes();
        report.text.table(
                List.of(
                        new Column<>("Region", RegionTime::label),
                        new Column<>("Time", region -> time(region.nanos())),
                        new Column<>("In calls", region -> share(region.nanosInCalls(), region.nanos()))),
                regions.stream().limit(ROWS));
        return report.text.toString();
    }

    static String job(Profile profile) {
        return profile.size() + (profile.size() == 1 ? " rank on " : " ranks on ") + profile.library() + ", "
                + profile.started();
    }

    private void findings() {
        List<String> findings = Findings.of(view);
        if (!findings.isEmpty()) {
            text.line("");
        }
        for (int i = 0; i < findings.size(); i++) {
            text.line((i + 1) + ". " + findings.get(i));
        }
    }

    private void summary() {
        RegionProfile total = view.total();
        text.line("");
        text.line("In calls:  " + share(total.nanosInCalls(), total.nanos()) + " of " + time(total.nanos())
                + ", summed over ranks");
        if (view.sampled()) {
            long waiting = view.waiting();
            long own = view.ownWork();
            text.line("Of that:   " + time(waiting) + " waiting, "
                    + time(Math.max(0, total.nanosInCalls() - waiting - own)) + " transfer, " + time(own)
                    + " panampi's own work");
        }
        if (view.ranks().size() > 1) {
            text.line(String.format(
                    Locale.ROOT,
                    "Imbalance: %.1f%% (rank %d computed that much longer than the mean)",
                    100 * view.imbalance(),
                    view.busiestRank()));
        }
    }

    private void functions() {
        List<FunctionProfile> functions =
                view.functions().stream().filter(f -> !f.own()).toList();
        FunctionProfile total = new FunctionProfile(
                TOTAL,
                functions.stream().mapToLong(FunctionProfile::calls).sum(),
                functions.stream().mapToLong(FunctionProfile::nanos).sum(),
                0,
                0,
                functions.stream().map(FunctionProfile::out).reduce(Volume.NONE, Volume::plus),
                functions.stream().map(FunctionProfile::in).reduce(Volume.NONE, Volume::plus),
                false);
        Map<String, Long> waiting = view.waiting(hit -> hit.place().function());
        waiting.put(
                TOTAL,
                functions.stream()
                        .mapToLong(f -> waiting.getOrDefault(f.name(), 0L))
                        .sum());
        List<Column<FunctionProfile>> columns = new ArrayList<>();
        columns.add(new Column<>("Function", FunctionProfile::name));
        columns.add(new Column<>("Calls", f -> count(f.calls())));
        columns.add(new Column<>("Time", f -> time(f.nanos())));
        if (view.sampled()) {
            columns.add(new Column<>("Waiting", f -> timeIfAny(waiting.getOrDefault(f.name(), 0L))));
        }
        columns.add(new Column<>("Least", f -> timeIfAny(f.leastNanos())));
        columns.add(new Column<>("Most", f -> timeIfAny(f.mostNanos())));
        columns.add(new Column<>("Bytes out", f -> count(f.out().bytes())));
        columns.add(new Column<>("Bytes in", f -> count(f.in().bytes())));
        text.table(columns, Stream.concat(functions.stream(), Stream.of(total)));
    }

    private void ownWork() {
        Map<String, Long> waiting = view.waiting(hit -> hit.place().function());
        text.table(
                List.of(
                        new Column<>("panampi's own work", FunctionProfile::name),
                        new Column<>("Times", f -> count(f.calls())),
                        new Column<>("Time", f -> time(f.nanos())),
                        new Column<>("Waiting", f -> timeIfAny(waiting.getOrDefault(f.name(), 0L)))),
                view.functions().stream().filter(FunctionProfile::own));
    }

    private void ranks() {
        Stream<Map.Entry<Integer, RegionProfile>> ranks = view.ranks().entrySet().stream();
        boolean many = view.ranks().size() > ROWS;
        if (many) {
            ranks = ranks.sorted(Comparator.comparingLong(rank -> -View.nanosOutside(rank.getValue())));
        }
        Map<Integer, Long> waiting = view.waiting(Hit::rank);
        Map<Integer, Long> caused = view.waiting(Hit::late);
        List<Column<Map.Entry<Integer, RegionProfile>>> columns = new ArrayList<>();
        columns.add(new Column<>(
                many ? "Busiest ranks" : "Rank", rank -> rank.getKey().toString()));
        columns.add(new Column<>("Computing", rank -> time(View.nanosOutside(rank.getValue()))));
        if (!view.pauses().isEmpty()) {
            columns.add(new Column<>(
                    "Collector pauses",
                    rank -> timeIfAny(view.pauses()
                            .getOrDefault(rank.getKey(), Pauses.NONE)
                            .nanos())));
        }
        if (view.sampled()) {
            columns.add(new Column<>("Others waited", rank -> timeIfAny(caused.getOrDefault(rank.getKey(), 0L))));
            columns.add(new Column<>("Waiting", rank -> timeIfAny(waiting.getOrDefault(rank.getKey(), 0L))));
        }
        columns.add(new Column<>("In calls", rank -> time(rank.getValue().nanosInCalls())));
        columns.add(new Column<>(
                "Share",
                rank -> share(rank.getValue().nanosInCalls(), rank.getValue().nanos())));
        text.table(columns, ranks.limit(ROWS));
    }

    private void lines() {
        List<Column<LineTime>> columns = new ArrayList<>();
        columns.add(new Column<>("Line", line -> line.function() + " at " + line.at()));
        if (!view.total().lines().isEmpty()) {
            columns.add(new Column<>("Calls", line -> count(line.calls())));
        }
        columns.add(new Column<>("Time", line -> time(line.nanos())));
        if (view.sampled()) {
            columns.add(new Column<>("Waiting", line -> timeIfAny(line.waiting())));
            columns.add(new Column<>("Most for", line -> line.late() < 0 ? "-" : "rank " + line.late()));
        }
        text.table(columns, view.lines().stream().limit(ROWS));
    }

    private void traffic() {
        List<Link> traffic = view.total().traffic();
        text.table(
                List.of(
                        new Column<>(
                                traffic.size() > ROWS ? "Heaviest pairs" : "Pair",
                                link -> link.from() + " -> " + link.to()),
                        new Column<>("Messages", link -> count(link.messages())),
                        new Column<>("Bytes", link -> count(link.bytes()))),
                traffic.stream()
                        .sorted(Comparator.comparingLong(Link::bytes).reversed())
                        .limit(ROWS));
    }

    private void sizes() {
        Volume out = view.functions().stream().map(FunctionProfile::out).reduce(Volume.NONE, Volume::plus);
        Volume in = view.functions().stream().map(FunctionProfile::in).reduce(Volume.NONE, Volume::plus);
        text.table(
                List.<Column<Integer>>of(
                        new Column<>(
                                "Message bytes",
                                i -> i < 2 ? count(i) : count(1L << (i - 1)) + " to " + count((1L << i) - 1)),
                        new Column<>("Out", i -> count(out.count(i))),
                        new Column<>("In", i -> count(in.count(i)))),
                IntStream.range(0, Long.SIZE)
                        .filter(i -> out.count(i) + in.count(i) > 0)
                        .boxed());
    }

    static String timeIfAny(long nanos) {
        return nanos == 0 ? "-" : time(nanos);
    }
}
