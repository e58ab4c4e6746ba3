package io.github.panampi.cli.report;

import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Link;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RegionProfile;
import io.github.panampi.profiler.format.Volume;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The summary for a terminal. Counts and bytes are exact. */
final class TextReport {
    /** How many rows the tables of ranks, pairs, regions and lines get. The page has the rest. */
    private static final int ROWS = 10;

    private final StringBuilder text = new StringBuilder();

    private TextReport() {}

    static String of(Profile profile, List<String> notes, View view, List<View.RegionTime> regions) {
        TextReport report = new TextReport();
        report.line(profile.program());
        report.line(profile.size() + (profile.size() == 1 ? " rank on " : " ranks on ") + profile.library() + ", "
                + profile.started());
        notes.forEach(report::line);
        report.summary(view);
        report.functions(view);
        report.ranks(view);
        report.traffic(view.total());
        report.sizes(view.total());
        report.table(
                "Region\tTime\tIn calls",
                regions.stream()
                        .limit(ROWS)
                        .map(region -> List.of(
                                region.label(), time(region.nanos()), share(region.nanosInCalls(), region.nanos()))));
        report.table(
                "Line\tCalls\tTime",
                view.costliestLines(ROWS).stream()
                        .map(line -> List.of(
                                line.function() + " at " + line.at(), count(line.calls()), time(line.nanos()))));
        return report.text.toString();
    }

    private void summary(View view) {
        RegionProfile total = view.total();
        line("");
        line("In calls:  " + share(total.nanosInCalls(), total.nanos()) + " of " + time(total.nanos())
                + ", summed over ranks");
        if (view.ranks().size() > 1) {
            line(String.format(
                    Locale.ROOT,
                    "Imbalance: %.1f%% (rank %d computed that much longer than the mean)",
                    100 * view.imbalance(),
                    view.busiestRank()));
        }
    }

    private void functions(View view) {
        List<FunctionProfile> functions = view.functions();
        List<String> total = List.of(
                "Total",
                count(functions.stream().mapToLong(FunctionProfile::calls).sum()),
                time(view.total().nanosInCalls()),
                "",
                "",
                count(functions.stream().mapToLong(f -> f.out().bytes()).sum()),
                count(functions.stream().mapToLong(f -> f.in().bytes()).sum()));
        Stream<List<String>> rows = functions.stream()
                .map(f -> List.of(
                        f.name(),
                        count(f.calls()),
                        time(f.nanos()),
                        time(f.leastNanos()),
                        time(f.mostNanos()),
                        count(f.out().bytes()),
                        count(f.in().bytes())));
        table("Function\tCalls\tTime\tLeast\tMost\tBytes out\tBytes in", Stream.concat(rows, Stream.of(total)));
    }

    private void ranks(View view) {
        Stream<Map.Entry<Integer, RegionProfile>> ranks = view.ranks().entrySet().stream();
        boolean many = view.ranks().size() > ROWS;
        if (many) {
            ranks = ranks.sorted(Comparator.comparingLong(rank -> -View.nanosOutside(rank.getValue())));
        }
        table(
                (many ? "Busiest ranks" : "Rank") + "\tComputing\tIn calls\tShare",
                ranks.limit(ROWS).map(rank -> {
                    RegionProfile did = rank.getValue();
                    return List.of(
                            rank.getKey().toString(),
                            time(View.nanosOutside(did)),
                            time(did.nanosInCalls()),
                            share(did.nanosInCalls(), did.nanos()));
                }));
    }

    private void traffic(RegionProfile total) {
        table(
                (total.traffic().size() > ROWS ? "Heaviest pairs" : "Pair") + "\tMessages\tBytes",
                total.traffic().stream()
                        .sorted(Comparator.comparingLong(Link::bytes).reversed())
                        .limit(ROWS)
                        .map(link -> List.of(
                                link.from() + " -> " + link.to(), count(link.messages()), count(link.bytes()))));
    }

    private void sizes(RegionProfile total) {
        Volume out = total.functions().stream().map(FunctionProfile::out).reduce(Volume.NONE, Volume::plus);
        Volume in = total.functions().stream().map(FunctionProfile::in).reduce(Volume.NONE, Volume::plus);
        table(
                "Message bytes\tOut\tIn",
                IntStream.range(0, Long.SIZE)
                        .filter(i -> out.count(i) + in.count(i) > 0)
                        .mapToObj(i -> List.of(
                                i < 2 ? count(i) : count(1L << (i - 1)) + " to " + count((1L << i) - 1),
                                count(out.count(i)),
                                count(in.count(i)))));
    }

    /** Adds a table, unless it has no rows. The first column is set left, and the others right. */
    private void table(String headings, Stream<List<String>> body) {
        List<List<String>> rows = Stream.concat(Stream.of(List.of(headings.split("\t", -1))), body)
                .map(row -> row.stream().map(TextReport::printable).toList())
                .toList();
        if (rows.size() == 1) {
            return;
        }
        int[] widths = new int[rows.getFirst().size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        line("");
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(row.getFirst());
            line.repeat(' ', widths[0] - row.getFirst().length());
            for (int i = 1; i < widths.length; i++) {
                line.repeat(' ', 2 + widths[i] - row.get(i).length()).append(row.get(i));
            }
            line(line.toString());
        }
    }

    private void line(String line) {
        text.append(printable(line)).append('\n');
    }

    /** A name from the program must not steer the terminal, or break a table. */
    static String printable(String name) {
        return name.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }

    private static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String share(long part, long whole) {
        return String.format(Locale.ROOT, "%.1f%%", whole == 0 ? 0 : Math.min(100, 100.0 * part / whole));
    }

    private static String time(long nanos) {
        if (nanos < 1_000) {
            return nanos + " ns";
        }
        if (nanos < 1_000_000) {
            return String.format(Locale.ROOT, "%.1f us", nanos / 1e3);
        }
        return nanos < 1_000_000_000
                ? String.format(Locale.ROOT, "%.1f ms", nanos / 1e6)
                : String.format(Locale.ROOT, "%,.2f s", nanos / 1e9);
    }
}
