package io.github.panampi.mpi.internal.io;

import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.os.OperatingSystem.DiskSpace;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.MpiException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds out before a write whether there is room for it.
 *
 * <p>The libraries report a full device only from a blocking, independent write. In the others, Open MPI loses the error
 * or crashes, and ROMIO can hang.
 */
final class FileReservation {
    /** A view's gaps are reserved too, as other ranks usually fill them. Past this much for each, the file is sparse. */
    private static final double MOST_SPAN_PER_BYTE = 64;

    private final Path path;
    private final int ranks;
    private final @Nullable DiskSpace space;

    FileReservation(Path path, int ranks, boolean written) {
        this.path = path;
        this.ranks = ranks;
        space = written && Files.isRegularFile(path) ? OperatingSystem.current().diskSpace(path) : null;
    }

    /** Tells whether the file is one in which room can be reserved, and not a device or a pipe. */
    boolean regular() {
        return space != null;
    }

    /**
     * Reserves room for bytes of data at an offset of a view, and tells whether it could.
     *
     * @throws MpiException if there is no room
     */
    boolean reserve(FileView view, long offset, long bytes) {
        if (space == null || bytes == 0) {
            return bytes == 0;
        }
        long before = offset * view.element().size();
        long from = Math.max(0, ViewExtent.sizeFor(view, before + 1) - Long.BYTES);
        long end = ViewExtent.sizeFor(view, before + bytes);
        boolean sparse = end - from > MOST_SPAN_PER_BYTE * ranks * bytes;
        try {
            // The end of a sparse range is still reserved, so that the file is long enough for its gaps to read as
            // zeros.
            return space.reserve(sparse ? end - 1 : from, sparse ? 1 : end - from) && !sparse;
        } catch (IOException full) {
            throw FileOpening.failure("write", path, ErrorClass.NO_SPACE, String.valueOf(full.getMessage()));
        }
    }

    /** ROMIO keeps its lock on the file when a strided write fails, and the other ranks would wait for it. */
    void dropLocks() {
        if (regular()) {
            OperatingSystem.current().diskSpace(path).close();
        }
    }

    void close() {
        if (space != null) {
            space.close();
        }
    }
}
