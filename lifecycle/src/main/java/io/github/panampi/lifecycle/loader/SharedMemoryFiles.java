package io.github.panampi.lifecycle.loader;

import io.github.panampi.lifecycle.os.OperatingSystem;
import java.io.File;
import org.jspecify.annotations.Nullable;

/**
 * The files in {@code /dev/shm} that a library keeps until its finalize, and that would hold their memory for good after
 * a kill. A file counts as this job's only if this process has mapped it, and it has the name of a library's segment.
 */
final class SharedMemoryFiles {
    private static final String MPICH = "/mpich_shm_";
    private static final String OPEN_MPI_4 = "/vader_segment.";
    private static final String OPEN_MPI_5 = "/sm_segment.";

    private SharedMemoryFiles() {}

    /**
     * Unlinks MPICH's files, which all ranks of the host have mapped by the time that its init returns on one.
     *
     * @return how the names of Open MPI's files begin. They must stay while the job runs, since its finalize complains of
     *     one that is missing.
     */
    static @Nullable String unlinkOrName() {
        String start = null;
        for (String file : OperatingSystem.current().mappedSharedFiles()) {
            if (file.contains(MPICH)) {
                // It fails on all ranks but the first to come here.
                var _ = new File(file).delete();
            } else if (file.contains(OPEN_MPI_4) || file.contains(OPEN_MPI_5)) {
                // The host, the user and the job come first, and the rank last.
                start = file.substring(0, file.lastIndexOf('.') + 1);
            }
        }
        return start;
    }
}
