package mpi;

import io.github.panampi.mpi.MpiFile;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The reads and writes of a {@link File}. Offsets count the view's elements. A split collective does all its work when
 * it begins, as the standard allows.
 */
abstract class FileAccess extends Handled {
    private @Nullable Status begun;

    FileAccess() {
        super(new Errors(Errhandler.RETURN));
    }

    abstract MpiFile typed() throws MPIException;

    /** Reads at an offset ({@code MPI_File_read_at}). */
    public Status readAt(long offset, Object buf, int count, Datatype type) throws MPIException {
        return new Status(errors.get(() -> typed().readAt(offset, type.view(buf, count))));
    }

    /** Starts a {@link #readAt} ({@code MPI_File_iread_at}). */
    public Request iReadAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().ireadAt(offset, type.view(buf, count)));
    }

    /** Reads at an offset, on all ranks together ({@code MPI_File_read_at_all}). */
    public Status readAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
        return new Status(errors.get(() -> typed().readAtAll(offset, type.view(buf, count))));
    }

    /** Starts a {@link #readAtAll} ({@code MPI_File_iread_at_all}). */
    public Request iReadAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().ireadAtAll(offset, type.view(buf, count)));
    }

    /** Begins a {@link #readAtAll} ({@code MPI_File_read_at_all_begin}). */
    public void readAtAllBegin(long offset, Object buf, int count, Datatype type) throws MPIException {
        begin(() -> readAtAll(offset, buf, count, type));
    }

    /** Ends a {@link #readAtAllBegin} ({@code MPI_File_read_at_all_end}). */
    public Status readAtAllEnd(Object buf) throws MPIException {
        return end();
    }

    /** Reads at this rank's pointer ({@code MPI_File_read}). */
    public Status read(Object buf, int count, Datatype type) throws MPIException {
        return new Status(errors.get(() -> typed().read(type.view(buf, count))));
    }

    /** Starts a {@link #read} ({@code MPI_File_iread}). */
    public Request iRead(Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().iread(type.view(buf, count)));
    }

    /** Reads at this rank's pointer, on all ranks together ({@code MPI_File_read_all}). */
    public Status readAll(Object buf, int count, Datatype type) throws MPIException {
        return new Status(errors.get(() -> typed().readAll(type.view(buf, count))));
    }

    /** Starts a {@link #readAll} ({@code MPI_File_iread_all}). */
    public Request iReadAll(Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().ireadAll(type.view(buf, count)));
    }

    /** Begins a {@link #readAll} ({@code MPI_File_read_all_begin}). */
    public void readAllBegin(Object buf, int count, Datatype type) throws MPIException {
        begin(() -> readAll(buf, count, type));
    }

    /** Ends a {@link #readAllBegin} ({@code MPI_File_read_all_end}). */
    public Status readAllEnd(Object buf) throws MPIException {
        return end();
    }

    /** Reads at the shared pointer ({@code MPI_File_read_shared}). */
    public Status readShared(Object buf, int count, Datatype type) throws MPIException {
        return new Status(errors.get(() -> typed().readShared(type.view(buf, count))));
    }

    /** Starts a {@link #readShared} ({@code MPI_File_iread_shared}). */
    public Request iReadShared(Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().ireadShared(type.view(buf, count)));
    }

    /** Reads at the shared pointer, on all ranks in their order ({@code MPI_File_read_ordered}). */
    public Status readOrdered(Object buf, int count, Datatype type) throws MPIException {
        return new Status(errors.get(() -> typed().readOrdered(type.view(buf, count))));
    }

    /** Begins a {@link #readOrdered} ({@code MPI_File_read_ordered_begin}). */
    public void readOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
        begin(() -> readOrdered(buf, count, type));
    }

    /** Ends a {@link #readOrderedBegin} ({@code MPI_File_read_ordered_end}). */
    public Status readOrderedEnd(Object buf) throws MPIException {
        return end();
    }

    /** Writes at an offset ({@code MPI_File_write_at}). */
    public Status writeAt(long offset, Object buf, int count, Datatype type) throws MPIException {
        return written(count, type, () -> typed().writeAt(offset, type.view(buf, count)));
    }

    /** Starts a {@link #writeAt} ({@code MPI_File_iwrite_at}). */
    public Request iWriteAt(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().iwriteAt(offset, type.view(buf, count)));
    }

    /** Writes at an offset, on all ranks together ({@code MPI_File_write_at_all}). */
    public Status writeAtAll(long offset, Object buf, int count, Datatype type) throws MPIException {
        return written(count, type, () -> typed().writeAtAll(offset, type.view(buf, count)));
    }

    /** Starts a {@link #writeAtAll} ({@code MPI_File_iwrite_at_all}). */
    public Request iWriteAtAll(long offset, Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().iwriteAtAll(offset, type.view(buf, count)));
    }

    /** Begins a {@link #writeAtAll} ({@code MPI_File_write_at_all_begin}). */
    public void writeAtAllBegin(long offset, Object buf, int count, Datatype type) throws MPIException {
        begin(() -> writeAtAll(offset, buf, count, type));
    }

    /** Ends a {@link #writeAtAllBegin} ({@code MPI_File_write_at_all_end}). */
    public Status writeAtAllEnd(Object buf) throws MPIException {
        return end();
    }

    /** Writes at this rank's pointer ({@code MPI_File_write}). */
    public Status write(Object buf, int count, Datatype type) throws MPIException {
        return written(count, type, () -> typed().write(type.view(buf, count)));
    }

    /** Starts a {@link #write} ({@code MPI_File_iwrite}). */
    public Request iWrite(Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().iwrite(type.view(buf, count)));
    }

    /** Writes at this rank's pointer, on all ranks together ({@code MPI_File_write_all}). */
    public Status writeAll(Object buf, int count, Datatype type) throws MPIException {
        return written(count, type, () -> typed().writeAll(type.view(buf, count)));
    }

    /** Starts a {@link #writeAll} ({@code MPI_File_iwrite_all}). */
    public Request iWriteAll(Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().iwriteAll(type.view(buf, count)));
    }

    /** Begins a {@link #writeAll} ({@code MPI_File_write_all_begin}). */
    public void writeAllBegin(Object buf, int count, Datatype type) throws MPIException {
        begin(() -> writeAll(buf, count, type));
    }

    /** Ends a {@link #writeAllBegin} ({@code MPI_File_write_all_end}). */
    public Status writeAllEnd(Object buf) throws MPIException {
        return end();
    }

    /** Writes at the shared pointer ({@code MPI_File_write_shared}). */
    public Status writeShared(Object buf, int count, Datatype type) throws MPIException {
        return written(count, type, () -> typed().writeShared(type.view(buf, count)));
    }

    /** Starts a {@link #writeShared} ({@code MPI_File_iwrite_shared}). */
    public Request iWriteShared(Buffer buf, int count, Datatype type) throws MPIException {
        return start(() -> typed().iwriteShared(type.view(buf, count)));
    }

    /** Writes at the shared pointer, on all ranks in their order ({@code MPI_File_write_ordered}). */
    public Status writeOrdered(Object buf, int count, Datatype type) throws MPIException {
        return written(count, type, () -> typed().writeOrdered(type.view(buf, count)));
    }

    /** Begins a {@link #writeOrdered} ({@code MPI_File_write_ordered_begin}). */
    public void writeOrderedBegin(Object buf, int count, Datatype type) throws MPIException {
        begin(() -> writeOrdered(buf, count, type));
    }

    /** Ends a {@link #writeOrderedBegin} ({@code MPI_File_write_ordered_end}). */
    public Status writeOrderedEnd(Object buf) throws MPIException {
        return end();
    }

    private Status written(int count, Datatype type, Errors.Action write) throws MPIException {
        errors.run(write);
        return new Status(count * type.signature().bytes());
    }

    private Request start(Errors.Query<io.github.panampi.mpi.Request> operation) throws MPIException {
        return new Request(errors.get(operation), errors, false);
    }

    private void begin(Errors.Query<Status> access) throws MPIException {
        if (begun != null) {
            throw errors.raise(MPI.ERR_REQUEST, "The file's last split collective has not been ended");
        }
        begun = access.get();
    }

    private Status end() throws MPIException {
        Status status = begun;
        if (status == null) {
            throw errors.raise(MPI.ERR_REQUEST, "The file has no split collective to end");
        }
        begun = null;
        return status;
    }
}
