package io.github.panampi.bench.report;

import io.github.panampi.bench.harness.Measurement;
import java.util.List;
import java.util.Locale;

/** Results as text, printed as they arrive. */
public final class Table {
    private static final String ROW = "%6s  %-14s %8s  %-15s %10s %7s  %-13s %9s%n";
    private static final String GROWTH_ROW = "%6s  %-14s %8s %10s %6s %10s %6s %10s %6s %10s %6s%n";

    private Table() {}

    /** Returns the column heads. */
    public static String header() {
        return String.format(ROW, "", "benchmark", "size", "rival", "time", "ratio", "quartiles", "alloc/op");
    }

    /** Returns the rows of one comparison, of which the first is the baseline's. */
    public static String rows(String progress, List<Measurement> measurements) {
        StringBuilder text = new StringBuilder();
        for (Measurement each : measurements) {
            boolean baseline = text.isEmpty();
            text.append(String.format(
                            ROW,
                            baseline ? progress : "",
                            baseline ? each.benchmark() : "",
                            baseline && each.bytes() > 0 ? size(each.bytes()) : "",
                            each.rival(),
                            time(each.nanos()),
                            baseline ? "" : format("%.2f", each.ratio()),
                            baseline ? "" : format("%.2f", each.ratioLow()) + format(" - %.2f", each.ratioHigh()),
                            baseline || each.allocated() == null ? "" : format("%.1f B", each.allocated()))
                    .stripTrailing());
            text.append('\n');
        }
        return text.toString();
    }

    /** Returns the column heads for {@link #growth}. */
    public static String growthHeader() {
        return "\nGrowth: each size is ten times the one before, and so a linear cost shows as x10.\n"
                + String.format(GROWTH_ROW, "", "work", "size", "C", "", "Java", "", "heap", "", "native", "")
                        .stripTrailing()
                + "\n";
    }

    /** Returns the rows of one piece of work, each figure with its factor over the one above. */
    public static String growth(String progress, List<Footprint> sizes) {
        StringBuilder text = new StringBuilder();
        Footprint before = sizes.getFirst();
        for (Footprint each : sizes) {
            boolean first = text.isEmpty();
            text.append(String.format(
                            GROWTH_ROW,
                            first ? progress : "",
                            first ? each.work() : "",
                            each.amount() % (1 << 20) == 0 ? size(each.amount()) : each.amount(),
                            time(each.nanosInC()),
                            first ? "" : factor(each.nanosInC(), before.nanosInC(), 1),
                            time(each.nanos()),
                            first ? "" : factor(each.nanos(), before.nanos(), 1),
                            memory(each.heapBytes()),
                            first ? "" : factor((double) each.heapBytes(), (double) before.heapBytes(), 1 << 10),
                            memory(each.nativeBytes()),
                            first ? "" : factor((double) each.nativeBytes(), (double) before.nativeBytes(), 1 << 20))
                    .stripTrailing());
            text.append('\n');
            before = each;
        }
        return text.toString();
    }

    /** There is none over a figure that is too small to be told from noise. */
    private static String factor(double now, double before, double least) {
        return before < least ? "" : format("x%.1f", now / before);
    }

    private static String memory(long bytes) {
        return bytes < 1 << 20 ? format("%.1f KiB", bytes / 1024.0) : format("%.1f MiB", bytes / 1048576.0);
    }

    static String size(long bytes) {
        if (bytes % (1 << 20) == 0) {
            return (bytes >> 20) + " MiB";
        }
        return bytes % (1 << 10) == 0 ? (bytes >> 10) + " KiB" : bytes + " B";
    }

    static String time(double nanos) {
        if (nanos < 1e3) {
            return format(nanos < 100 ? "%.1f ns" : "%.0f ns", nanos);
        }
        return nanos < 1e6 ? format("%.2f us", nanos / 1e3) : format(nanos < 1e8 ? "%.2f ms" : "%.0f ms", nanos / 1e6);
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
