package io.github.panampi.lifecycle.loader;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Tells the script that {@code panampi run} puts around each rank how far this one has come. The script outlives the JVM,
 * and so can end the job after a halt or a kill, when no Java code runs. Without that script nothing is written.
 */
public final class RankScript {
    private static final @Nullable String STATE = System.getProperty("panampi.script.state");
    private static final @Nullable String NOTICES = System.getProperty("panampi.script.notices");

    /** A second runtime shares the first one's place in the job, so only the first one counts. */
    private static volatile boolean open;

    private RankScript() {}

    /** Says that this rank is about to wait for all others. The command ends the job if one has left without opening. */
    public static void opening() {
        if (!open) {
            append(STATE, "opening");
            append(NOTICES, "\036panampi:opening");
            LauncherWatch.begin();
        }
    }

    /** Says that this rank has joined the job, and sees to it that a kill leaves no shared memory behind. */
    public static void opened() {
        if (!open) {
            open = true;
            String files = SharedMemoryFiles.unlinkOrName();
            if (files != null) {
                append(STATE, files);
            }
            append(STATE, "open");
        }
    }

    /** Says that no other rank needs this one any more. */
    public static void closed() {
        append(STATE, "closed");
    }

    private static void append(@Nullable String file, String line) {
        if (file != null) {
            try (OutputStream out = new FileOutputStream(file, true)) {
                out.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
            } catch (IOException scriptIsGone) {
                // Then there is nobody to tell.
            }
        }
    }
}
