package io.github.panampi.cli;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Takes the ranks' notices out of one stream of a job's output. That stream is the only way from a rank to the command
 * that every launcher has, on every host. A notice is a mark, some words and a line break, and may stand within a line.
 */
final class Notices {
    private static final byte[] MARK = "\036panampi:".getBytes(StandardCharsets.US_ASCII);
    private static final int LONGEST = 64;

    private final Consumer<String> listener;
    /** The start of what may be a notice. It is held back until the bytes after it tell. */
    private final byte[] held = new byte[LONGEST];

    private int heldCount;

    Notices(Consumer<String> listener) {
        this.listener = listener;
    }

    /** Returns the program's own output among the next bytes of the stream. */
    byte[] filter(byte[] bytes, int count) {
        ByteArrayOutputStream output = new ByteArrayOutputStream(count + heldCount);
        for (int at = 0; at < count; ) {
            byte next = bytes[at];
            if (heldCount == 0 && next != MARK[0]) {
                int start = at;
                while (at < count && bytes[at] != MARK[0]) {
                    at++;
                }
                output.write(bytes, start, at - start);
            } else if (heldCount >= MARK.length && next == '\n') {
                listener.accept(new String(held, MARK.length, heldCount - MARK.length, StandardCharsets.US_ASCII));
                heldCount = 0;
                at++;
            } else if (heldCount < MARK.length ? next == MARK[heldCount] : heldCount < LONGEST && next >= ' ') {
                held[heldCount++] = next;
                at++;
            } else {
                output.writeBytes(rest());
            }
        }
        return output.toByteArray();
    }

    /** Gives up what was held back, as at the end of the stream. */
    byte[] rest() {
        byte[] rest = Arrays.copyOf(held, heldCount);
        heldCount = 0;
        return rest;
    }
}
