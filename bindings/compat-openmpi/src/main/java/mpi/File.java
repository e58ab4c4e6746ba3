package mpi;

import io.github.panampi.mpi.MpiFile;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file that the ranks of a communicator have open together ({@code MPI_File}). */
public final class File extends FileAccess {
    private final int amode;
    private @Nullable MpiFile typed;
    private FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");

    /** Opens a file on all ranks together, in a mode made of {@link MPI#MODE_RDWR} and its kin ({@code MPI_File_open}). */
    public File(Comm comm, String filename, int amode) throws MPIException {
        this(comm, filename, amode, MPI.INFO_NULL);
    }

    /** Opens a file, with hints ({@code MPI_File_open}). */
    public File(Comm comm, String filename, int amode, Info info) throws MPIException {
        this.amode = amode;
        this.typed = errors.get(
                MPI.ERR_AMODE, () -> MpiFile.open(comm.typed(), Path.of(filename), info.typed(), modes(amode)));
    }

    private static MpiFile.Mode[] modes(int amode) {
        if (Integer.bitCount(amode & (MPI.MODE_RDONLY | MPI.MODE_WRONLY | MPI.MODE_RDWR)) != 1) {
            throw new IllegalArgumentException(
                    "A file's mode needs just one of MODE_RDONLY, MODE_WRONLY and MODE_RDWR");
        }
        return Stream.of(MpiFile.Mode.values())
                .filter(mode -> (amode & bits(mode)) != 0)
                .toArray(MpiFile.Mode[]::new);
    }

    private static int bits(MpiFile.Mode mode) {
        return switch (mode) {
            case READ -> MPI.MODE_RDONLY | MPI.MODE_RDWR;
            case WRITE -> MPI.MODE_WRONLY | MPI.MODE_RDWR;
            case CREATE -> MPI.MODE_CREATE;
            case CREATE_NEW -> MPI.MODE_EXCL;
            case APPEND -> MPI.MODE_APPEND;
            case DELETE_ON_CLOSE -> MPI.MODE_DELETE_ON_CLOSE;
            case UNIQUE_OPEN -> MPI.MODE_UNIQUE_OPEN;
            case SEQUENTIAL -> MPI.MODE_SEQUENTIAL;
        };
    }

    /** Closes the file, on all ranks together ({@code MPI_File_close}). */
    public void close() throws MPIException {
        errors.run(typed()::close);
        typed = null;
    }

    /** Deletes a file that is not open ({@code MPI_File_delete}). */
    public static void delete(String filename) throws MPIException {
        new Errors(Errhandler.RETURN).run(MPI.ERR_BAD_FILE, () -> MpiFile.delete(Path.of(filename)));
    }

    /** Deletes a file, and ignores the hints ({@code MPI_File_delete}). */
    public static void delete(String filename, Info info) throws MPIException {
        delete(filename);
    }

    /** Cuts or extends the file to some bytes ({@code MPI_File_set_size}). */
    public void setSize(long size) throws MPIException {
        errors.run(() -> typed().setSize(size));
    }

    /** Reserves room for the file's first bytes ({@code MPI_File_preallocate}). */
    public void preallocate(long size) throws MPIException {
        errors.run(() -> typed().preallocate(size));
    }

    /** Returns the size in bytes ({@code MPI_File_get_size}). */
    public long getSize() throws MPIException {
        return errors.get(() -> typed().size());
    }

    /** Returns the ranks that have the file open ({@code MPI_File_get_group}). */
    public Group getGroup() throws MPIException {
        return new Group(errors.get(() -> typed().group()));
    }

    /** Returns the mode that the file was opened in ({@code MPI_File_get_amode}). */
    public int getAMode() throws MPIException {
        return amode;
    }

    /** Changes hints ({@code MPI_File_set_info}). */
    public void setInfo(Info info) throws MPIException {
        errors.run(() -> typed().setHints(info.typed()));
    }

    /** Returns the hints in use ({@code MPI_File_get_info}). */
    public Info getInfo() throws MPIException {
        return new Info(errors.get(() -> typed().hints()));
    }

    /** Sets what this rank sees of the file, as "native", "internal" or "external32" data ({@code MPI_File_set_view}). */
    public void setView(long disp, Datatype etype, Datatype filetype, String datarep) throws MPIException {
        setView(disp, etype, filetype, datarep, MPI.INFO_NULL);
    }

    /** Sets the view, with hints ({@code MPI_File_set_view}). */
    public void setView(long disp, Datatype etype, Datatype filetype, String datarep, Info info) throws MPIException {
        boolean portable = switch (datarep.toLowerCase(Locale.ROOT)) {
            case "native", "internal" -> false;
            case "external32" -> true;
            default ->
                throw errors.raise(
                        MPI.ERR_UNSUPPORTED_DATAREP, "'" + datarep + "' is not native, internal or external32");
        };
        long start = disp == MPI.DISPLACEMENT_CURRENT ? io.github.panampi.mpi.FileView.CURRENT : disp;
        errors.run(() -> typed().setView(
                        new io.github.panampi.mpi.FileView(start, etype.typed(), filetype.typed(), portable),
                        info.typed()));
        view = new FileView(disp, etype, filetype, datarep);
    }

    /** Returns this rank's view ({@code MPI_File_get_view}). */
    public FileView getView() {
        return view;
    }

    /** Moves this rank's pointer, counting from {@link MPI#SEEK_SET} or one of its kin ({@code MPI_File_seek}). */
    public void seek(long offset, int whence) throws MPIException {
        errors.run(() -> typed().seek(offset + origin(whence)));
    }

    /** Moves the shared pointer, on all ranks together ({@code MPI_File_seek_shared}). */
    public void seekShared(long offset, int whence) throws MPIException {
        MpiFile file = typed();
        errors.run(() -> {
            switch (whence) {
                case MPI.SEEK_SET -> file.seekShared(offset);
                case MPI.SEEK_CUR -> file.seekSharedBy(offset);
                case MPI.SEEK_END -> file.seekSharedFromEnd(offset);
                default -> throw noOrigin(whence);
            }
        });
    }

    private long origin(int whence) throws MPIException {
        return switch (whence) {
            case MPI.SEEK_SET -> 0;
            case MPI.SEEK_CUR -> getPosition();
            case MPI.SEEK_END -> typed().end();
            default -> throw noOrigin(whence);
        };
    }

    private MPIException noOrigin(int whence) {
        return errors.raise(MPI.ERR_ARG, whence + " is not MPI.SEEK_SET, MPI.SEEK_CUR or MPI.SEEK_END");
    }

    /** Returns this rank's pointer ({@code MPI_File_get_position}). */
    public long getPosition() throws MPIException {
        return errors.get(() -> typed().position());
    }

    /** Returns the shared pointer ({@code MPI_File_get_position_shared}). */
    public long getPositionShared() throws MPIException {
        return errors.get(() -> typed().sharedPosition());
    }

    /** Returns the byte of the file at an offset of the view ({@code MPI_File_get_byte_offset}). */
    public long getByteOffset(long offset) throws MPIException {
        return errors.get(() -> typed().byteOffset(offset));
    }

    /** Returns a datatype's extent in the file, counted as {@link Datatype#getExtent} is ({@code MPI_File_get_type_extent}). */
    public int getTypeExtent(Datatype type) throws MPIException {
        return type.inUnits(errors.get(() -> typed().extentOf(type.typed())));
    }

    /** Makes overlapping accesses atomic or not ({@code MPI_File_set_atomicity}). */
    public void setAtomicity(boolean atomicity) throws MPIException {
        errors.run(() -> typed().setAtomic(atomicity));
    }

    /** Tells whether overlapping accesses are atomic ({@code MPI_File_get_atomicity}). */
    public boolean getAtomicity() throws MPIException {
        return errors.get(() -> typed().isAtomic());
    }

    /** Hands what was written to the device ({@code MPI_File_sync}). */
    public void sync() throws MPIException {
        errors.run(() -> typed().sync());
    }

    @Override
    MpiFile typed() throws MPIException {
        if (typed == null) {
            throw errors.raise(MPI.ERR_FILE, "The file is closed");
        }
        return typed;
    }
}
