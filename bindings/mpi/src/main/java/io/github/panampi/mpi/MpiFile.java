package io.github.panampi.mpi;

import io.github.panampi.mpi.internal.io.FileOpening;
import io.github.panampi.mpi.internal.io.OpenFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A file that the ranks of a communicator have open together ({@code MPI_File}). {@link FileAccess} has its reads and
 * writes.
 *
 * {@snippet :
 * try (MpiFile file = MpiFile.open(world, path, Mode.WRITE, Mode.CREATE)) {
 *     file.setView(FileView.of(0, Type.DOUBLE));
 *     file.writeAtAll((long) world.rank() * values.length, Buf.of(values));
 * }
 * }
 *
 * <p>Whatever the library or the file system refuses is an {@link MpiException} whose message has the path.
 */
public sealed interface MpiFile extends FileAccess, AutoCloseable permits OpenFile {
    /** How a file is opened ({@code MPI_MODE_*}). At least one of the first two is needed. */
    enum Mode {
        /** For reading. */
        READ,
        /** For writing. What the file holds stays: use {@link #setSize} to cut it. */
        WRITE,
        /** Makes the file if it is missing. */
        CREATE,
        /** Makes the file, and fails if it exists. */
        CREATE_NEW,
        /** Starts the pointers at the end of the file. */
        APPEND,
        /** Deletes the file when it is closed. */
        DELETE_ON_CLOSE,
        /** Promises that nothing else has the file open. */
        UNIQUE_OPEN,
        /** Promises to use only the shared pointer, and never to seek. */
        SEQUENTIAL
    }

    /** Opens a file on all ranks together, which must name the same file and modes ({@code MPI_File_open}). */
    static MpiFile open(Comm comm, Path path, Mode... modes) {
        return open(comm, path, Map.of(), modes);
    }

    /** Does what {@link #open(Comm, Path, Mode...)} does, with hints. */
    static MpiFile open(Comm comm, Path path, Map<String, String> hints, Mode... modes) {
        return FileOpening.open(comm, path, hints, Set.copyOf(List.of(modes)));
    }

    /** Deletes a file that is not open. One rank calls it ({@code MPI_File_delete}). */
    static void delete(Path path) {
        FileOpening.delete(path);
    }

    /** Returns the path that was opened. */
    Path path();

    /** Returns the modes that the file was opened with ({@code MPI_File_get_amode}). */
    Set<Mode> modes();

    /** Returns the ranks that have it open ({@code MPI_File_get_group}). */
    Group group();

    /** Returns this rank's view, which at first is all bytes ({@code MPI_File_get_view}). */
    FileView view();

    /**
     * Gives each rank its view and puts all pointers at 0, on all ranks together ({@code MPI_File_set_view}). The view's
     * datatypes may be closed afterwards.
     */
    default void setView(FileView view) {
        setView(view, Map.of());
    }

    /** Does what {@link #setView(FileView)} does, with hints. */
    void setView(FileView view, Map<String, String> hints);

    /** Returns the file's size in bytes ({@code MPI_File_get_size}). */
    long size();

    /** Cuts or extends the file to some bytes, on all ranks together ({@code MPI_File_set_size}). */
    void setSize(long bytes);

    /** Reserves room for the file's first bytes, on all ranks together, as {@code MPI_File_preallocate} does. */
    void preallocate(long bytes);

    /** Returns this rank's pointer ({@code MPI_File_get_position}). */
    long position();

    /** Sets this rank's pointer ({@code MPI_File_seek}). */
    void seek(long offset);

    /** Returns the shared pointer ({@code MPI_File_get_position_shared}). */
    long sharedPosition();

    /** Sets the shared pointer, on all ranks together ({@code MPI_File_seek_shared}). */
    void seekShared(long offset);

    /** Moves the shared pointer from where it is once all ranks have come here ({@code MPI_SEEK_CUR}). */
    void seekSharedBy(long offset);

    /** Sets the shared pointer from where the file ends once all ranks have come here ({@code MPI_SEEK_END}). */
    void seekSharedFromEnd(long offset);

    /** Returns the offset of the end of the file in this rank's view, as {@code MPI_SEEK_END} finds it. */
    long end();

    /** Returns where an offset of this rank's view lies in the file ({@code MPI_File_get_byte_offset}). */
    long byteOffset(long offset);

    /** Returns a datatype's extent in this file's representation ({@code MPI_File_get_type_extent}). */
    long extentOf(Datatype datatype);

    /**
     * Waits for this rank's requests on the file and hands what was written to the device, on all ranks together ({@code
     * MPI_File_sync}).
     */
    void sync();

    /** Tells whether overlapping accesses are atomic ({@code MPI_File_get_atomicity}). */
    boolean isAtomic();

    /** Makes overlapping accesses atomic or not, on all ranks together ({@code MPI_File_set_atomicity}). */
    void setAtomic(boolean atomic);

    /** Returns the hints in use ({@code MPI_File_get_info}). */
    Map<String, String> hints();

    /** Changes hints, on all ranks together ({@code MPI_File_set_info}). */
    void setHints(Map<String, String> hints);

    /**
     * Waits for this rank's requests on the file and closes it, on all ranks together ({@code MPI_File_close}). While an
     * exception is passing, that is put off until this rank's next call.
     */
    @Override
    void close();
}
