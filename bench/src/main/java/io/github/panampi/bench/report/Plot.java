package io.github.panampi.bench.report;

import io.github.panampi.bench.harness.Measurement;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Latency and bandwidth over the size of a message, as an SVG with logarithmic axes. */
public final class Plot {
    private static final List<String> COLOURS =
            List.of("#222222", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00");
    private static final int WIDTH = 380;
    private static final int HEIGHT = 260;
    private static final int MARGIN = 70;

    private final StringBuilder svg = new StringBuilder();
    private final List<String> rivals;

    private Plot(Results results) {
        rivals = results.measurements().stream()
                .map(Measurement::rival)
                .distinct()
                .toList();
    }

    /** Returns the picture. */
    public static String of(Results results) {
        Plot plot = new Plot(results);
        plot.panel(0, "Latency on " + results.library(), series(results, "PingPong"), Measurement::nanos, Plot::time);
        plot.panel(
                1,
                "Bandwidth on " + results.library(),
                series(results, "Stream"),
                each -> 1e3 * each.bytes() / each.nanos(),
                rate -> rate < 1e3 ? Math.round(rate) + " MB/s" : Math.round(rate / 1e3) + " GB/s");
        return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + (2 * (WIDTH + MARGIN) + 30) + " "
                + (HEIGHT + MARGIN) + "' font-family='sans-serif' font-size='11'>\n"
                + "<rect width='100%' height='100%' fill='white'/>\n" + plot.svg + "</svg>\n";
    }

    private static String time(double nanos) {
        return Table.time(nanos).replaceFirst("\\.0+", "");
    }

    private static List<Measurement> series(Results results, String benchmark) {
        return results.measurements().stream()
                .filter(each -> each.benchmark().equals(benchmark))
                .toList();
    }

    private void panel(
            int column,
            String title,
            List<Measurement> points,
            ToDoubleFunction<Measurement> value,
            DoubleFunction<String> label) {
        if (points.isEmpty()) {
            return;
        }
        var sizes = points.stream()
                .mapToDouble(each -> Math.log((double) each.bytes()))
                .summaryStatistics();
        var values = points.stream().mapToDouble(value).map(Math::log10).summaryStatistics();
        int lowest = (int) Math.floor(values.getMin());
        int highest = (int) Math.floor(values.getMax()) + 1;
        ToDoubleFunction<Measurement> x = each -> WIDTH
                * (Math.log((double) each.bytes()) - sizes.getMin())
                / Math.max(1, sizes.getMax() - sizes.getMin());
        double decade = (double) HEIGHT / (highest - lowest);

        add("<g transform='translate(%d 40)'>", MARGIN + column * (WIDTH + MARGIN + 10));
        add(
                "<text y='-16' font-size='14'>%s</text>",
                title.replace("&", "&amp;").replace("<", "&lt;"));
        for (int power = lowest; power <= highest; power++) {
            double y = (highest - power) * decade;
            add("<path d='M0 %.1fH%d' stroke='#ddd'/>", y, WIDTH);
            add("<text x='-6' y='%.1f' text-anchor='end'>%s</text>", y + 4, label.apply(Math.pow(10, power)));
        }
        List<String> present =
                points.stream().map(Measurement::rival).distinct().toList();
        for (String rival : present) {
            List<Measurement> line =
                    points.stream().filter(each -> each.rival().equals(rival)).toList();
            boolean baseline = rival.equals(present.getFirst());
            String colour = COLOURS.get(rivals.indexOf(rival) % COLOURS.size());
            String path = line.stream()
                    .map(each -> String.format(
                            Locale.ROOT,
                            "%.1f,%.1f",
                            x.applyAsDouble(each),
                            (highest - Math.log10(value.applyAsDouble(each))) * decade))
                    .collect(Collectors.joining(" "));
            // The baseline is a broad band, since the lines that matter lie on top of it.
            add(
                    "<polyline points='%s' fill='none' stroke='%s' %s/>",
                    path, colour, baseline ? "stroke-width='7' opacity='0.25'" : "stroke-width='1.5'");
            add("<text x='10' y='%d' fill='%s'>%s</text>", 16 + 14 * present.indexOf(rival), colour, rival);
            for (Measurement each : baseline ? line : List.<Measurement>of()) {
                add(
                        "<text x='%.1f' y='%d' text-anchor='middle'>%s</text>",
                        x.applyAsDouble(each), HEIGHT + 16, Table.size(each.bytes()));
            }
        }
        add("</g>");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    private void add(String pattern, Object... arguments) {
        svg.append(String.format(Locale.ROOT, pattern, arguments)).append('\n');
    }
}
