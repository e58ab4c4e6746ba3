package io.github.panampi.tests.docs;

import java.util.List;

/**
 * A block of Java in the manual.
 *
 * @param source the end of the path of the file from which it was taken
 * @param code consecutive lines of that file, in which a line of just {@code // ...} stands for lines left out
 */
record Excerpt(String source, String code) {
    /** Tells whether a file's text has these lines, in this order. Each run of lines may be indented as a whole. */
    boolean isIn(String text) {
        List<String> lines = text.lines().toList();
        int from = 0;
        for (String run : code.split("(?m)^ *// \\.\\.\\.\\n", -1)) {
            List<String> wanted = run.lines().toList();
            while (from + wanted.size() <= lines.size()
                    && !flush(lines.subList(from, from + wanted.size())).equals(flush(wanted))) {
                from++;
            }
            from += wanted.size();
        }
        return from <= lines.size();
    }

    private static String flush(List<String> lines) {
        return String.join("\n", lines).stripTrailing().stripIndent();
    }
}
