package io.github.panampi.bench.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One chart over the size of a message. Both axes are logarithmic. */
record Panel(String title, int height, Scale scale) {
    private static final int WIDTH = 390;
    /** Keeps the first and last point off the edge. */
    private static final int INSET = 12;

    private static final int LABEL_WIDTH = 42;
    private static final int ROW = 17;

    record Point(long bytes, double value, double low, double high) {}

    record Line(String label, String colour, List<Point> points) {}

    enum Scale {
        TIME(" ns", " µs", " ms", " s"),
        RATE(" B/s", " kB/s", " MB/s", " GB/s"),
        RATIO("");

        @SuppressWarnings("ImmutableEnumChecker") // It is a List.of.
        private final List<String> thousands;

        Scale(String... thousands) {
            this.thousands = List.of(thousands);
        }

        /** Returns round values, from the last below a range to the first above it. */
        double[] ticks(double least, double most) {
            List<Double> steps = this != RATIO
                    ? List.of(1.0)
                    : most / least < 6 ? List.of(1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0) : List.of(1.0, 2.0, 5.0);
            double[] all = IntStream.range(-6, 15)
                    .boxed()
                    .flatMapToDouble(power -> steps.stream().mapToDouble(step -> step * Math.pow(10, power)))
                    .toArray();
            return IntStream.range(1, all.length - 1)
                    .filter(i -> all[i + 1] >= least && all[i - 1] <= most)
                    .mapToDouble(i -> all[i])
                    .toArray();
        }

        String label(double value) {
            int unit = Math.clamp((long) Math.floor(Math.log10(value) / 3), 0, thousands.size() - 1);
            BigDecimal number = new BigDecimal(value / Math.pow(1000, unit), new MathContext(3));
            return number.stripTrailingZeros().toPlainString() + thousands.get(unit);
        }
    }

    /** Draws lines, of which the first is the baseline and has every size. */
    void draw(Svg svg, int left, int top, List<Line> lines) {
        List<Point> sizes = lines.getFirst().points;
        DoubleSummaryStatistics values = lines.stream()
                .flatMap(line -> line.points.stream())
                .flatMapToDouble(point -> DoubleStream.of(point.low, point.high))
                .summaryStatistics();
        double[] ticks = scale.ticks(values.getMin(), values.getMax());
        DoubleUnaryOperator x =
                axis((double) sizes.getFirst().bytes, (double) sizes.getLast().bytes, INSET, WIDTH - INSET);
        DoubleUnaryOperator y = axis(ticks[0], ticks[ticks.length - 1], height, 0);

        svg.add("<g transform='translate(%d %d)'>", left, top);
        svg.text(0, -12, "font-size='13' font-weight='bold'", title);
        for (double tick : ticks) {
            svg.add("<path d='M0 %.1fH%d' stroke='#e3e3e3'/>", y.applyAsDouble(tick), WIDTH);
            svg.text(-7, y.applyAsDouble(tick) + 4, "text-anchor='end'", scale.label(tick));
        }
        double free = Double.NEGATIVE_INFINITY;
        for (Point size : sizes) {
            double at = x.applyAsDouble((double) size.bytes);
            svg.add("<path d='M%.1f 0V%d' stroke='#efefef'/>", at, height);
            if (at >= free) {
                svg.text(at, height + ROW, "text-anchor='middle'", Table.size(size.bytes));
                free = at + LABEL_WIDTH;
            }
        }
        for (int i = 0; i < lines.size(); i++) {
            line(svg, lines.get(i), i == 0, x, y);
        }
        if (scale != Scale.RATIO) {
            legend(svg, lines);
        }
        svg.add("</g>");
    }

    private static DoubleUnaryOperator axis(double from, double to, double start, double end) {
        double span = Math.log(to / from);
        return value -> start + (end - start) * (span == 0 ? 0.5 : Math.log(value / from) / span);
    }

    private static void line(Svg svg, Line line, boolean baseline, DoubleUnaryOperator x, DoubleUnaryOperator y) {
        String path = line.points.stream()
                .map(point -> String.format(
                        Locale.ROOT, "%.1f,%.1f", x.applyAsDouble((double) point.bytes), y.applyAsDouble(point.value)))
                .collect(Collectors.joining(" "));
        svg.add("<polyline points='%s' fill='none' %s/>", path, stroke(line, baseline));
        for (Point point : baseline ? List.<Point>of() : line.points) {
            double at = x.applyAsDouble((double) point.bytes);
            svg.add("<circle cx='%.1f' cy='%.1f' r='2.4' fill='%s'/>", at, y.applyAsDouble(point.value), line.colour);
            if (point.high > point.low) {
                svg.add(
                        "<path d='M%.1f %.1fV%.1f' stroke='%s'/>",
                        at, y.applyAsDouble(point.low), y.applyAsDouble(point.high), line.colour);
            }
        }
    }

    /** The baseline is a broad band, since the lines that matter lie on top of it. */
    private static String stroke(Line line, boolean baseline) {
        return "stroke='" + line.colour + "' stroke-linejoin='round' "
                + (baseline ? "stroke-width='8' opacity='0.35'" : "stroke-width='1.6'");
    }

    /** Times leave the upper left corner empty, and rates the lower right. */
    private void legend(Svg svg, List<Line> lines) {
        int left = scale == Scale.TIME ? 8 : WIDTH - 215;
        int top = scale == Scale.TIME ? 5 : height - 11 - ROW * lines.size();
        svg.add(
                "<rect x='%d' y='%d' width='207' height='%d' fill='white' opacity='0.85'/>",
                left, top, ROW * lines.size() + 6);
        for (int i = 0; i < lines.size(); i++) {
            // After the baseline comes the line that was drawn last, which matters most.
            Line line = lines.get(i == 0 ? 0 : lines.size() - i);
            int middle = top + 11 + ROW * i;
            svg.add("<path d='M%d %dh20' %s/>", left + 4, middle, stroke(line, i == 0));
            svg.text(left + 30, middle + 4, "", line.label);
        }
    }
}
