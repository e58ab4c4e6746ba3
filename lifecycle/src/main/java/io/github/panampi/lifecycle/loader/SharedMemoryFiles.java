package io.github.panampi.lifecycle.loader;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The files in {@code /dev/shm} that a library keeps until its finalize, and that would hold their memory for good after
 * a kill. A file counts as this job's only if this process has mapped it, and it has the name of a library's segment.
 */
final class SharedMemoryFiles {
    private static final String FOLDER = " /dev/shm/";
    private static final String MPICH = "/dev/shm/mpich_shm_";
    private static final String OPEN_MPI_4 = "/dev/shm/vader_segment.";
    private static final String OPEN_MPI_5 = "/dev/shm/sm_segment.";

    private SharedMemoryFiles() {}

    /**
     * Unlinks MPICH's files, which all ranks of the host have mapped by the time that its init returns on one.
     *
     * @return how the names of Open MPI's files begin. They must stay while the job runs, since its finalize complains of
     *     one that is missing.
     */
    static @Nullable String unlinkOrName() {
        String start = null;
        String maps = maps();
        for (int at = maps.indexOf(FOLDER); at >= 0; at = maps.indexOf(FOLDER, at + 1)) {
            String file = maps.substring(at + 1, maps.indexOf('\n', at));
            if (file.startsWith(MPICH) && !file.endsWith(" (deleted)")) {
                // It fails on all ranks but the first to come here.
                var _ = new File(file).delete();
            } else if (file.startsWith(OPEN_MPI_4) || file.startsWith(OPEN_MPI_5)) {
                // The host, the user and the job come first, and the rank last.
                start = file.substring(0, file.lastIndexOf('.') + 1);
            }
        }
        return start;
    }

    private static String maps() {
        try (InputStream in = new FileInputStream("/proc/self/maps")) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException noProc) {
            return "";
        }
    }
}
