package io.github.panampi.lifecycle.loader;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the script that {@code panampi run} puts around each rank how far this one has come. The script outlives the JVM,
 * and so can end the job after a halt or a kill, when no Java code runs. Without that script nothing is written.
 */
public final class RankScript {
    private static final String NOTICES = "panampi.script.notices";

    /** It stays open, so that the last line gets through even if the program has used up its descriptors. */
    private static @Nullable OutputStream state;

    /** A second runtime shares the first one's place in the job, so only the first one counts. */
    private static boolean open;

    private RankScript() {}

    /** Says that this rank is about to wait for all others. The command ends the job if one has left without opening. */
    public static synchronized void opening() {
        String stateFile = System.getProperty("panampi.script.state");
        if (stateFile == null || state != null || Launcher.isChildOfRank()) {
            return;
        }
        LauncherWatch.begin();
        try {
            state = new FileOutputStream(stateFile, true);
            write(state, "opening");
            // Not before the script knows, or it would report this very rank as one that never opened.
            notify(List.of("opening"));
        } catch (IOException outOfReach) {
            // The job then ends as it would under the launcher alone.
        }
    }

    /** Tells whether the command takes notices out of this rank's output. */
    public static synchronized boolean sendsNotices() {
        return state != null && System.getProperty(NOTICES) != null;
    }

    /** Sends the command some notices, each of a few words in ASCII. */
    public static void notify(List<String> notices) {
        if (sendsNotices()) {
            try (OutputStream out = new FileOutputStream(System.getProperty(NOTICES), true)) {
                for (String words : notices) {
                    write(out, "\036panampi:".concat(words));
                }
            } catch (IOException outOfReach) {
                // The job then runs as it would under the launcher alone.
            }
        }
    }

    /** Says that this rank has joined the job, and sees to it that a kill leaves no shared memory behind. */
    public static synchronized void opened() {
        if (!open) {
            open = true;
            String files = SharedMemoryFiles.unlinkOrName();
            if (files != null) {
                tell(files);
            }
            tell("open");
        }
    }

    /** Says that no other rank needs this one any more. */
    public static synchronized void closed() {
        tell("closed");
    }

    private static void tell(String line) {
        try {
            if (state != null) {
                write(state, line);
            }
        } catch (IOException scriptIsGone) {
            // Then there is nobody to tell.
        }
    }

    private static void write(OutputStream out, String line) throws IOException {
        out.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
    }
}
