package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.io.FileTransfers;
import io.github.panampi.mpi.internal.io.FileTransfers.Way;
import io.github.panampi.mpi.internal.io.OpenFile;

/**
 * The reads and writes of an {@link MpiFile}. Offsets and pointers count the elements of this rank's view.
 *
 * <p>A read that meets the end of the file fills only the start of its buffer, and its status tells how much. A write
 * writes everything, or throws an {@link MpiException} that names the file.
 *
 * <p>The standard's split collectives are left out: the nonblocking collective forms do the same and more.
 */
public sealed interface FileAccess permits MpiFile {
    /** Reads at an offset ({@code MPI_File_read_at}). */
    default Status readAt(long offset, Buf<?> into) {
        return transfers().read(Way.AT, offset, into);
    }

    /** Reads at this rank's pointer, and moves it ({@code MPI_File_read}). */
    default Status read(Buf<?> into) {
        return transfers().read(Way.OWN, 0, into);
    }

    /** Reads at an offset, on all ranks together ({@code MPI_File_read_at_all}). */
    default Status readAtAll(long offset, Buf<?> into) {
        return transfers().read(Way.AT_ALL, offset, into);
    }

    /** Reads at this rank's pointer, on all ranks together ({@code MPI_File_read_all}). */
    default Status readAll(Buf<?> into) {
        return transfers().read(Way.ALL, 0, into);
    }

    /** Reads at the shared pointer, and moves it ({@code MPI_File_read_shared}). */
    default Status readShared(Buf<?> into) {
        return transfers().read(Way.SHARED, 0, into);
    }

    /** Reads at the shared pointer, on all ranks together and in their order ({@code MPI_File_read_ordered}). */
    default Status readOrdered(Buf<?> into) {
        return transfers().read(Way.ORDERED, 0, into);
    }

    /** Writes at an offset ({@code MPI_File_write_at}). */
    default void writeAt(long offset, Buf<?> data) {
        transfers().write(Way.AT, offset, data);
    }

    /** Writes at this rank's pointer, and moves it ({@code MPI_File_write}). */
    default void write(Buf<?> data) {
        transfers().write(Way.OWN, 0, data);
    }

    /** Writes at an offset, on all ranks together ({@code MPI_File_write_at_all}). */
    default void writeAtAll(long offset, Buf<?> data) {
        transfers().write(Way.AT_ALL, offset, data);
    }

    /** Writes at this rank's pointer, on all ranks together ({@code MPI_File_write_all}). */
    default void writeAll(Buf<?> data) {
        transfers().write(Way.ALL, 0, data);
    }

    /** Writes at the shared pointer, and moves it ({@code MPI_File_write_shared}). */
    default void writeShared(Buf<?> data) {
        transfers().write(Way.SHARED, 0, data);
    }

    /** Writes at the shared pointer, on all ranks together and in their order ({@code MPI_File_write_ordered}). */
    default void writeOrdered(Buf<?> data) {
        transfers().write(Way.ORDERED, 0, data);
    }

    /** Starts a {@link #readAt} ({@code MPI_File_iread_at}). */
    default Request ireadAt(long offset, Buf<?> into) {
        return transfers().startRead(Way.AT, offset, into);
    }

    /** Starts a {@link #read} ({@code MPI_File_iread}). */
    default Request iread(Buf<?> into) {
        return transfers().startRead(Way.OWN, 0, into);
    }

    /** Starts a {@link #readAtAll} ({@code MPI_File_iread_at_all}). */
    default Request ireadAtAll(long offset, Buf<?> into) {
        return transfers().startRead(Way.AT_ALL, offset, into);
    }

    /** Starts a {@link #readAll} ({@code MPI_File_iread_all}). */
    default Request ireadAll(Buf<?> into) {
        return transfers().startRead(Way.ALL, 0, into);
    }

    /** Starts a {@link #readShared} ({@code MPI_File_iread_shared}). */
    default Request ireadShared(Buf<?> into) {
        return transfers().startRead(Way.SHARED, 0, into);
    }

    /** Starts a {@link #writeAt} ({@code MPI_File_iwrite_at}). */
    default Request iwriteAt(long offset, Buf<?> data) {
        return transfers().startWrite(Way.AT, offset, data);
    }

    /** Starts a {@link #write} ({@code MPI_File_iwrite}). */
    default Request iwrite(Buf<?> data) {
        return transfers().startWrite(Way.OWN, 0, data);
    }

    /** Starts a {@link #writeAtAll} ({@code MPI_File_iwrite_at_all}). */
    default Request iwriteAtAll(long offset, Buf<?> data) {
        return transfers().startWrite(Way.AT_ALL, offset, data);
    }

    /** Starts a {@link #writeAll} ({@code MPI_File_iwrite_all}). */
    default Request iwriteAll(Buf<?> data) {
        return transfers().startWrite(Way.ALL, 0, data);
    }

    /** Stands for {@code MPI_File_iwrite_shared}. It writes at once, since only so is a full device reported. */
    default Request iwriteShared(Buf<?> data) {
        return transfers().startWrite(Way.SHARED, 0, data);
    }

    private FileTransfers transfers() {
        return ((OpenFile) this).transfers;
    }
}
