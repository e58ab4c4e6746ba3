package io.github.panampi.tests.docs;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** One Markdown file of the manual. */
record Page(Path file, String text) {
    private static final Pattern FENCE = Pattern.compile("(?ms)^ *```(\\w*) *([^\\n]*)\\n(.*?)^ *```$");
    private static final Pattern LINK = Pattern.compile("]\\(([^):]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    /** Returns the Java blocks, each with the file that it names after the language. */
    List<Excerpt> excerpts() {
        return FENCE.matcher(text)
                .results()
                .filter(fence -> fence.group(1).equalsIgnoreCase("java"))
                .map(fence -> new Excerpt(fence.group(2), fence.group(3)))
                .toList();
    }

    /** Returns the targets of the links that stay in the checkout. */
    List<String> links() {
        return LINK.matcher(prose()).results().map(link -> link.group(1)).toList();
    }

    /** Returns the anchors that GitHub makes of the headings. */
    List<String> anchors() {
        return HEADING.matcher(prose())
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return FENCE.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }
}
