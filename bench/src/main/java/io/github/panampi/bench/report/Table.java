package io.github.panampi.bench.report;

import io.github.panampi.bench.harness.Measurement;
import java.util.List;
import java.util.Locale;

/** Results as text, printed as they arrive. */
public final class Table {
    private static final String ROW = "%6s  %-12s %8s  %-10s %10s %7s  %-13s %9s%n";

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
                            baseline ? "" : format("%.1f B", each.allocated()))
                    .stripTrailing());
            text.append('\n');
        }
        return text.toString();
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
        return nanos < 1e6 ? format("%.2f us", nanos / 1e3) : format("%.2f ms", nanos / 1e6);
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
