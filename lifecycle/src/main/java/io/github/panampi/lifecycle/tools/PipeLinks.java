package io.github.panampi.lifecycle.tools;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.os.OperatingSystem.Pipe;
import io.github.panampi.tool.Link;
import io.github.panampi.tool.ToolContext;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Links the ranks of rank 0's host to it. They use pipes, because a JVM's first socket takes up to 40 ms. Each makes two, and
 * writes their names into a third, the door, which is rank 0's.
 */
final class PipeLinks {
    /** The size of a rank's note at the door. One write of so few bytes is never mixed with another. */
    private static final int NOTE_BYTES = 256;

    private static final OperatingSystem SYSTEM = OperatingSystem.current();

    private PipeLinks() {}

    /** Links those ranks that can open rank 0's pipes, and whose pipes it can open. This is collective. */
    static void connect(ToolContext context, Linking links) throws IOException {
        try (Pipe up = SYSTEM.pipe();
                Pipe down = SYSTEM.pipe()) {
            String note = note(context.rank(), up, down);
            if (context.rank() == 0 && note != null) {
                welcome(context, links, note);
            } else {
                String door = new String(context.broadcast(new byte[0]), US_ASCII);
                try {
                    if (note != null) {
                        knock(door, note);
                    }
                } catch (IOException onAnotherHost) {
                    // It will come to the port.
                }
                context.barrier();
            }
            if (links.agree()) {
                links.setOwn(open(down.name(), up.name()));
            }
        }
    }

    /** Returns null on a system where not even this process can open its pipes by name. */
    private static @Nullable String note(int rank, Pipe up, Pipe down) {
        try (Link _ = open(down.name(), up.name())) {
            return String.join(" ", Integer.toString(rank), up.name(), down.name());
        } catch (IOException hidden) {
            return null;
        }
    }

    private static void welcome(ToolContext context, Linking links, String ownNote) throws IOException {
        try (Pipe door = SYSTEM.pipe();
                InputStream notes = new FileInputStream(SYSTEM.findPipe(door.name()))) {
            // The notes of many ranks would fill the pipe, so they are read while the ranks meet.
            Thread reader = links.startReception(() -> read(notes, links));
            context.broadcast(door.name().getBytes(US_ASCII));
            context.barrier();
            knock(door.name(), ownNote);
            links.await(reader);
        }
    }

    private static void knock(String door, String note) throws IOException {
        try (OutputStream out = new FileOutputStream(SYSTEM.findPipe(door))) {
            out.write(note.concat(" ".repeat(NOTE_BYTES - note.length())).getBytes(US_ASCII));
        }
    }

    /** Rank 0's own note is the last. */
    private static void read(InputStream notes, Linking links) throws IOException {
        for (int rank = -1; rank != 0; ) {
            String[] note =
                    new String(notes.readNBytes(NOTE_BYTES), US_ASCII).strip().split(" ", -1);
            rank = Integer.parseInt(note[0]);
            try {
                links.admit(rank, open(note[1], note[2]));
            } catch (IOException inAnotherContainer) {
                // It will come to the port.
            }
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
