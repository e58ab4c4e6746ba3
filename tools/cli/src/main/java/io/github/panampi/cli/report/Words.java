package io.github.panampi.cli.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers, ranks and lines as the report writes them. */
final class Words {
    private static final int MOST_RANGES = 5;
    private static final Pattern FILE_AND_LINE = Pattern.compile("\\(([^()]+:\\d+)\\)$");

    private Words() {}

    /** A name from the program must not steer the terminal, or break a table. */
    static String printable(String name) {
        return name.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String share(long part, long whole) {
        return String.format(Locale.ROOT, "%.1f%%", whole == 0 ? 0 : Math.min(100, 100.0 * part / whole));
    }

    static String time(double nanos) {
        return time(Math.round(nanos));
    }

    static String time(long nanos) {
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

    /** Returns "Heat.java:61" for a frame of a stack that has a file and a line, and else the frame. */
    static String line(String frame) {
        Matcher found = FILE_AND_LINE.matcher(frame);
        return found.find() ? found.group(1) : frame;
    }

    /** Returns "rank 3", or "ranks 0-2 and 5". */
    static String ranks(Collection<Integer> ranks) {
        int[] sorted =
                ranks.stream().mapToInt(Integer::intValue).sorted().distinct().toArray();
        List<String> ranges = new ArrayList<>();
        int next = 0;
        while (next < sorted.length && ranges.size() < MOST_RANGES) {
            int first = next++;
            while (next < sorted.length && sorted[next] == sorted[next - 1] + 1) {
                next++;
            }
            ranges.add(sorted[first] + (next - first > 1 ? "-" + sorted[next - 1] : ""));
        }
        if (next < sorted.length) {
            ranges.add(count(sorted.length - next) + " more");
        }
        return (sorted.length == 1 ? "rank " : "ranks ") + list(ranges);
    }

    /** Returns "a", "a and b", or "a, b and c". */
    static String list(List<String> items) {
        return items.size() < 2
                ? String.join("", items)
                : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
    }

    static String capitalized(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
