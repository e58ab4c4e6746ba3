package io.github.panampi.cli;

import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins the pieces of tagged lines. The script around a rank sends an unfinished line, such as a prompt, as a line that ends in a
 * mark. Its rest follows on the screen, unless another rank has spoken in between. Then it gets a line and a tag of its own.
 */
final class TaggedLines {
    private static final String UNFINISHED = "\037\n";
    private static final Pattern TAG = Pattern.compile("\\[\\d*] ");

    /** Each character stands for one byte. */
    private final StringBuilder held = new StringBuilder();

    private final Set<String> unfinished = new HashSet<>();

    /** The tag of the line in which the output stands, or an empty string at the start of a line. */
    private String open = "";

    /** Returns what to show for the next bytes of the stream. */
    byte[] filter(byte[] bytes) {
        int searched = held.length();
        held.append(new String(bytes, StandardCharsets.ISO_8859_1));
        StringBuilder output = new StringBuilder();
        int start = 0;
        for (int end = held.indexOf("\n", searched); end >= 0; end = held.indexOf("\n", start)) {
            show(held.substring(start, end + 1), output);
            start = end + 1;
        }
        held.delete(0, start);
        return output.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    /** Gives up what was held back, at the end of the stream. */
    byte[] rest() {
        return ((open.isEmpty() ? "" : "\n") + held).getBytes(StandardCharsets.ISO_8859_1);
    }

    private void show(String line, StringBuilder output) {
        Matcher start = TAG.matcher(line);
        String tag = start.lookingAt() ? start.group() : "";
        boolean continued = unfinished.remove(tag);
        if (tag.equals(open)) {
            output.append(line, tag.length(), line.length());
        } else if (continued && line.equals(tag + "\n")) {
            return;
        } else {
            output.append(open.isEmpty() ? "" : "\n").append(line);
        }
        open = line.endsWith(UNFINISHED) ? tag : "";
        if (!open.isEmpty()) {
            output.setLength(output.length() - UNFINISHED.length());
            unfinished.add(tag);
        }
    }
}
