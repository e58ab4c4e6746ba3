package io.github.panampi.bench.report;

import java.util.Locale;

/** The text of a picture. */
final class Svg {
    private final StringBuilder body = new StringBuilder();

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    void add(String pattern, Object... arguments) {
        body.append(String.format(Locale.ROOT, pattern, arguments)).append('\n');
    }

    void text(double x, double y, String attributes, String text) {
        add(
                "<text x='%.1f' y='%.1f' %s>%s</text>",
                x, y, attributes, text.replace("&", "&amp;").replace("<", "&lt;"));
    }

    String document(int width, int height) {
        return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + width + " " + height
                + "' font-family='sans-serif' font-size='12' fill='#222'>\n"
                + "<rect width='100%' height='100%' fill='white'/>\n" + body + "</svg>\n";
    }
}
