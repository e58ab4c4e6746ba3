package io.github.panampi.lifecycle.tools;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.os.OperatingSystem.Pipe;
import io.github.panampi.tool.Link;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Links the ranks of rank 0's host to it. They use pipes, because a JVM's first socket takes up to 40 ms. Each makes two, and
 * sends rank 0 a note with their names.
 */
final class PipeLinks {
    /** Two names take 140 at most. */
    private static final int NOTE_BYTES = 256;

    private static final OperatingSystem SYSTEM = OperatingSystem.current();

    private PipeLinks() {}

    /** Links those ranks whose pipes rank 0 can open. This is collective. */
    static void connect(AttachedTool context, Linking links) throws IOException {
        try (Pipe up = SYSTEM.pipe();
                Pipe down = SYSTEM.pipe()) {
            Link own = openOwn(up, down);
            String note = own == null ? "" : String.join(" ", up.name(), down.name());
            byte[] notes = context.channel().gatherEqual(Arrays.copyOf(note.getBytes(US_ASCII), NOTE_BYTES));
            for (int rank = 0; rank < notes.length / NOTE_BYTES; rank++) {
                admit(rank, new String(notes, rank * NOTE_BYTES, NOTE_BYTES, US_ASCII).trim(), links);
            }
            if (links.agree()) {
                links.setOwn(Objects.requireNonNull(own));
            } else if (own != null) {
                own.close();
            }
        }
    }

    /** Returns null on a system where not even this process can open its pipes by name. */
    private static @Nullable Link openOwn(Pipe up, Pipe down) {
        try {
            return open(down.name(), up.name());
        } catch (IOException hidden) {
            return null;
        }
    }

    private static void admit(int rank, String note, Linking links) {
        String[] words = note.split(" ", -1);
        try {
            if (!note.isEmpty()) {
                links.admit(rank, open(words[0], words[1]));
            }
        } catch (IOException onAnotherHostOrInAContainer) {
            // It will come to the port.
        }
    }

    private static Link open(String incoming, String outgoing) throws IOException {
        InputStream in = new FileInputStream(SYSTEM.findPipe(incoming));
        try {
            return new Link(in, new FileOutputStream(SYSTEM.findPipe(outgoing)));
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }
}
