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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Links the ranks of rank 0's host to it. They use pipes, because a JVM's first socket takes up to 40 ms. Each makes two, and
 * sends rank 0 a note with their names.
 */
final class PipeLinks {
    private static final OperatingSystem SYSTEM = OperatingSystem.current();

    private PipeLinks() {}

    /** Links those ranks whose pipes rank 0 can open. This is collective. */
    static void connect(ToolContext context, Linking links) throws IOException {
        try (Pipe up = SYSTEM.pipe();
                Pipe down = SYSTEM.pipe()) {
            Link own = openOwn(up, down);
            String note = own == null ? "" : String.join(" ", Integer.toString(context.rank()), up.name(), down.name());
            context.gather(note.getBytes(US_ASCII), each -> admit(new String(each, US_ASCII), links));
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

    private static void admit(String note, Linking links) {
        String[] words = note.split(" ", -1);
        try {
            if (!note.isEmpty()) {
                links.admit(Integer.parseInt(words[0]), open(words[1], words[2]));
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
