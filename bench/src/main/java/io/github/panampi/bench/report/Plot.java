package io.github.panampi.bench.report;

import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.bench.report.Panel.Line;
import io.github.panampi.bench.report.Panel.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleBinaryOperator;

/**
 * Latency and bandwidth over the size of a message, and beneath each the time over C's, as an SVG.
 *
 * <p>Only rounds that ran side by side can be compared. So every line is drawn as its ratio times one time of C's.
 */
public final class Plot {
    private static final int COLUMN = 480;
    private static final int LEFT = 72;
    private static final int UPPER_HEIGHT = 230;
    private static final int LOWER_HEIGHT = 150;

    private record Source(String benchmark, String rival, String label, String colour) {}

    /** The first of each list is the baseline. The colours stay apart for the colour-blind. */
    private static final List<Source> LATENCY = List.of(
            new Source("PingPong", "C", "C", "#777777"),
            new Source("Mpi4py", "mpi4py", "mpi4py", "#cc79a7"),
            new Source("CompatPingPong", "other array", "JNI binding, heap array", "#e69f00"),
            new Source("PingPong", "heap", "heap array", "#d55e00"),
            new Source("PingPong", "zero-copy", "heap array, zero-copy", "#009e73"),
            new Source("PingPong", "native", "native memory", "#0072b2"));

    private static final List<Source> BANDWIDTH = List.of(
            new Source("Stream", "C", "C", "#777777"),
            new Source("Stream", "heap", "heap array", "#d55e00"),
            new Source("Stream", "requests", "native memory, as requests", "#56b4e9"),
            new Source("Stream", "native", "native memory", "#0072b2"));

    private final Results results;
    private final Svg svg = new Svg();

    private Plot(Results results) {
        this.results = results;
    }

    /** Tells whether the results hold anything to draw. */
    public static boolean isPossible(Results results) {
        Plot plot = new Plot(results);
        return !plot.bySize(LATENCY.getFirst()).isEmpty()
                || !plot.bySize(BANDWIDTH.getFirst()).isEmpty();
    }

    /** Returns the picture. */
    public static String of(Results results) {
        return new Plot(results).draw();
    }

    private String draw() {
        String heading = "panampi on " + results.library() + ": 2 ranks, " + results.cores() + " processors, Java "
                + results.java();
        svg.text(16, 26, "font-size='15' font-weight='bold'", heading);
        int left = LEFT;
        if (!bySize(LATENCY.getFirst()).isEmpty()) {
            Panel panel = new Panel("Latency, one way", UPPER_HEIGHT, Panel.Scale.TIME);
            column(left, panel, LATENCY, (_, nanos) -> nanos);
            left += COLUMN;
        }
        if (!bySize(BANDWIDTH.getFirst()).isEmpty()) {
            Panel panel = new Panel("Bandwidth, many messages in flight", UPPER_HEIGHT, Panel.Scale.RATE);
            column(left, panel, BANDWIDTH, (bytes, nanos) -> 1e9 * bytes / nanos);
        }
        return svg.document(LEFT + 2 * COLUMN - 56, UPPER_HEIGHT + LOWER_HEIGHT + 180);
    }

    private void column(int left, Panel upper, List<Source> sources, DoubleBinaryOperator ofBytesAndNanos) {
        Map<Long, Measurement> baseline = bySize(sources.getFirst());
        List<Line> values = new ArrayList<>();
        List<Line> ratios = new ArrayList<>();
        for (Source source : sources) {
            List<Point> value = new ArrayList<>();
            List<Point> ratio = new ArrayList<>();
            for (Measurement each : bySize(source).values()) {
                Measurement c = baseline.get(each.bytes());
                if (c != null) {
                    double y = ofBytesAndNanos.applyAsDouble((double) each.bytes(), each.ratio() * c.nanos());
                    value.add(new Point(each.bytes(), y, y, y));
                    ratio.add(new Point(each.bytes(), each.ratio(), each.ratioLow(), each.ratioHigh()));
                }
            }
            if (!value.isEmpty()) {
                values.add(new Line(source.label, source.colour, value));
                ratios.add(new Line(source.label, source.colour, ratio));
            }
        }
        upper.draw(svg, left, 68, values);
        new Panel("Time over C's, with quartiles (lower is better)", LOWER_HEIGHT, Panel.Scale.RATIO)
                .draw(svg, left, 130 + UPPER_HEIGHT, ratios);
    }

    private Map<Long, Measurement> bySize(Source source) {
        Map<Long, Measurement> found = new TreeMap<>();
        for (Measurement each : results.measurements()) {
            if (each.benchmark().equals(source.benchmark) && each.rival().equals(source.rival)) {
                found.put(each.bytes(), each);
            }
        }
        return found;
    }
}
