package io.github.panampi.mpi.internal.io;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_SUM;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Item;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Packer;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.datatype.External32;
import io.github.panampi.mpi.internal.datatype.LargeCounts;
import io.github.panampi.mpi.internal.datatype.OperationTypes;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.raw.neutral.Calls.MPI_File_iread;
import io.github.panampi.raw.neutral.Calls.MPI_File_iread_all;
import io.github.panampi.raw.neutral.Calls.MPI_File_iread_at;
import io.github.panampi.raw.neutral.Calls.MPI_File_iread_at_all;
import io.github.panampi.raw.neutral.Calls.MPI_File_iread_shared;
import io.github.panampi.raw.neutral.Calls.MPI_File_iwrite;
import io.github.panampi.raw.neutral.Calls.MPI_File_iwrite_all;
import io.github.panampi.raw.neutral.Calls.MPI_File_iwrite_at;
import io.github.panampi.raw.neutral.Calls.MPI_File_iwrite_at_all;
import io.github.panampi.raw.neutral.Calls.MPI_File_read;
import io.github.panampi.raw.neutral.Calls.MPI_File_read_all;
import io.github.panampi.raw.neutral.Calls.MPI_File_read_at;
import io.github.panampi.raw.neutral.Calls.MPI_File_read_at_all;
import io.github.panampi.raw.neutral.Calls.MPI_File_read_ordered;
import io.github.panampi.raw.neutral.Calls.MPI_File_read_shared;
import io.github.panampi.raw.neutral.Calls.MPI_File_write;
import io.github.panampi.raw.neutral.Calls.MPI_File_write_all;
import io.github.panampi.raw.neutral.Calls.MPI_File_write_at;
import io.github.panampi.raw.neutral.Calls.MPI_File_write_at_all;
import io.github.panampi.raw.neutral.Calls.MPI_File_write_ordered;
import io.github.panampi.raw.neutral.Calls.MPI_File_write_shared;
import io.github.panampi.raw.neutral.Calls.PMPI_File_get_position;
import io.github.panampi.raw.neutral.Calls.PMPI_File_get_position_shared;
import io.github.panampi.raw.neutral.Calls.PMPI_File_get_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Scan;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.MemorySegment;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Checks and runs a file's reads and writes. */
public final class FileTransfers {
    public enum Way {
        AT,
        AT_ALL,
        OWN,
        ALL,
        SHARED,
        ORDERED;

        boolean collective() {
            return this != alone();
        }

        /** Returns the way to the same place without the other ranks. */
        Way alone() {
            return switch (this) {
                case AT, AT_ALL -> AT;
                case OWN, ALL -> OWN;
                case SHARED, ORDERED -> SHARED;
            };
        }
    }

    private static final Region<?> NOTHING = Region.of(Buf.of(new byte[0]));

    private final OpenFile file;

    FileTransfers(OpenFile file) {
        this.file = file;
    }

    public Status read(Way way, long offset, Buf<?> buf) {
        if (way.collective() && file.all.workAlone()) {
            return way == Way.ORDERED ? readInRankOrder(buf) : read(way.alone(), offset, buf);
        }
        try (Call call = enter()) {
            long handle = file.handle(call);
            Region<?> wanted = existing(call, way, offset, checked(call, Mode.READ, way, offset, buf));
            Region<?> into = file.view().portable() ? bytesFor(call, wanted) : wanted;
            MemorySegment to = call.out(into);
            long count = count(into);
            long type = datatype(call, into);
            long status = emptyStatus(call);
            file.verify("read", invoke(call, way, () -> switch (way) {
                case AT -> MPI_File_read_at.call(handle, offset, to, count, type, status);
                case AT_ALL -> MPI_File_read_at_all.call(handle, offset, to, count, type, status);
                case OWN -> MPI_File_read.call(handle, to, count, type, status);
                case ALL -> MPI_File_read_all.call(handle, to, count, type, status);
                case SHARED -> MPI_File_read_shared.call(handle, to, count, type, status);
                case ORDERED -> MPI_File_read_ordered.call(handle, to, count, type, status);
            }));
            Status read = NativeStatus.readSize(call, status);
            call.copyBack(read.bytes());
            if (file.view().portable()) {
                decode(into, read.bytes(), wanted);
            }
            return read;
        }
    }

    private Status readInRankOrder(Buf<?> buf) {
        try (Call call = enter()) {
            Region<?> into = checked(call, Mode.READ, Way.ORDERED, 0, buf);
            for (int turn = 0; turn <= file.rank; turn++) {
                file.all.barrier();
            }
            try {
                return read(Way.SHARED, 0, into);
            } finally {
                for (int turn = file.rank; turn < file.size; turn++) {
                    file.all.barrier();
                }
            }
        }
    }

    public Request startRead(Way asked, long offset, Buf<?> buf) {
        Way way = forRequest(asked);
        try (Call call = enter()) {
            if (file.all.workAlone()) {
                return finished(call, read(way, offset, buf).bytes());
            }
            long handle = file.handle(call);
            Region<?> wanted = existing(call, way, offset, checked(call, Mode.READ, way, offset, buf));
            if (wanted.dataSize() == 0 && !way.collective()) {
                return finished(call, 0);
            }
            boolean portable = file.view().portable();
            Region<?> into = portable ? bytesFor(call.lastingFrame(), wanted) : wanted;
            MemorySegment to = call.lastingFrame().out(into);
            long count = count(into);
            long type = lastingDatatype(call, into);
            long request = call.alloc(Handles.SIZE);
            file.verify(
                    "read",
                    switch (way) {
                        case AT -> MPI_File_iread_at.call(handle, offset, to, count, type, request);
                        case AT_ALL -> MPI_File_iread_at_all.call(handle, offset, to, count, type, request);
                        case OWN -> MPI_File_iread.call(handle, to, count, type, request);
                        case ALL -> MPI_File_iread_all.call(handle, to, count, type, request);
                        case SHARED, ORDERED -> MPI_File_iread_shared.call(handle, to, count, type, request);
                    });
            // Nonblocking collectives leave their status unset. They were asked for no more than is there.
            NativeRequest.Kind kind = way.collective() ? NativeRequest.Kind.COLLECTIVE : NativeRequest.Kind.FILE_READ;
            return reporting(into.dataSize(), file.requests.started(call, kind, request, done -> {
                if (portable && !done.abandoned()) {
                    decode(into, done.status().bytes(), wanted);
                }
            }));
        }
    }

    public void write(Way way, long offset, Buf<?> buf) {
        try (Call call = enter()) {
            Region<?> data = encoded(call, checked(call, Mode.WRITE, way, offset, buf));
            if (way == Way.ORDERED) {
                writeOrdered(call, data);
            } else if (way.collective() && file.room.regular() && !file.all.workAlone()) {
                Remainder rest = secure(call, way, offset, data);
                writeNow(call, way, offset, rest.data);
                rest.throwIfFailed();
            } else {
                if (file.viewHasGaps()) {
                    // Beyond the end of the file, ROMIO fills the gaps with whatever its memory holds.
                    boolean _ = reserve(call, way.alone(), offset, data);
                }
                writeNow(call, way.alone(), offset, data);
            }
        }
    }

    /** What is left for a write that cannot report a full device. A rank that has failed still takes part, with nothing. */
    private record Remainder(Region<?> data, @Nullable MpiException failure) {
        void throwIfFailed() {
            if (failure != null) {
                throw failure;
            }
        }
    }

    /** Reserves room for some data, or where that is not possible writes it at once and alone, which does report. */
    private Remainder secure(Call call, Way way, long offset, Region<?> data) {
        try {
            if (reserve(call, way, offset, data)) {
                return new Remainder(data, null);
            }
            writeNow(call, way.alone(), offset, data);
            return new Remainder(NOTHING, null);
        } catch (MpiException failure) {
            return new Remainder(NOTHING, failure);
        }
    }

    private void writeOrdered(Call call, Region<?> data) {
        Remainder rest = new Remainder(data, null);
        boolean safe = true;
        try {
            safe = reserve(call, Way.ORDERED, 0, data);
        } catch (MpiException full) {
            rest = new Remainder(NOTHING, full);
        }
        // Those after a rank that has failed move up, perhaps out of the room that they have reserved.
        if (!file.all.any(call, !safe || rest.failure != null) && !file.all.workAlone()) {
            writeNow(call, Way.ORDERED, 0, data);
            return;
        }
        for (int turn = 0; turn < file.size; turn++) {
            try {
                if (turn == file.rank) {
                    writeNow(call, Way.SHARED, 0, rest.data);
                }
            } catch (MpiException failure) {
                rest = new Remainder(NOTHING, failure);
            }
            file.all.barrier();
        }
        rest.throwIfFailed();
    }

    private void writeNow(Call call, Way way, long offset, Region<?> data) {
        long handle = file.handle(call);
        MemorySegment from = call.in(data);
        long count = count(data);
        long type = datatype(call, data);
        long status = emptyStatus(call);
        int code = invoke(call, way, () -> switch (way) {
            case AT -> MPI_File_write_at.call(handle, offset, from, count, type, status);
            case AT_ALL -> MPI_File_write_at_all.call(handle, offset, from, count, type, status);
            case OWN -> MPI_File_write.call(handle, from, count, type, status);
            case ALL -> MPI_File_write_all.call(handle, from, count, type, status);
            case SHARED -> MPI_File_write_shared.call(handle, from, count, type, status);
            case ORDERED -> MPI_File_write_ordered.call(handle, from, count, type, status);
        });
        if (code != 0) {
            file.room.dropLocks();
        }
        file.verify("write", code);
        checkWritten(NativeStatus.readSize(call, status).bytes(), data.dataSize());
    }

    public Request startWrite(Way asked, long offset, Buf<?> buf) {
        Way way = forRequest(asked);
        try (Call call = enter()) {
            long handle = file.handle(call);
            Region<?> given = checked(call, Mode.WRITE, way, offset, buf);
            // No room can be reserved in a device, nor where a pointer will be that other ranks move.
            if (way == Way.SHARED
                    || file.all.workAlone()
                    || !file.room.regular()
                    || (given.dataSize() == 0 && !way.collective())) {
                write(way.alone(), offset, given);
                return finished(call, given.dataSize());
            }
            Remainder rest = secure(call, way, offset, encoded(call.lastingFrame(), given));
            Region<?> data = rest.data;
            if (data.dataSize() == 0 && !way.collective()) {
                rest.throwIfFailed();
                return finished(call, given.dataSize());
            }
            MemorySegment from = call.lastingFrame().in(data);
            long count = count(data);
            long type = lastingDatatype(call, data);
            long request = call.alloc(Handles.SIZE);
            file.verify(
                    "write",
                    switch (way) {
                        case AT -> MPI_File_iwrite_at.call(handle, offset, from, count, type, request);
                        case AT_ALL -> MPI_File_iwrite_at_all.call(handle, offset, from, count, type, request);
                        case ALL -> MPI_File_iwrite_all.call(handle, from, count, type, request);
                        case OWN, SHARED, ORDERED -> MPI_File_iwrite.call(handle, from, count, type, request);
                    });
            NativeRequest.Kind kind = way.collective() ? NativeRequest.Kind.COLLECTIVE : NativeRequest.Kind.FILE_WRITE;
            return reporting(given.dataSize(), file.requests.started(call, kind, request, done -> {
                rest.throwIfFailed();
                checkWritten(done.status().bytes(), data.dataSize());
            }));
        }
    }

    private int invoke(Call call, Way way, IntSupplier function) {
        return way.collective() ? file.all.together(call, function) : function.getAsInt();
    }

    /** A request cannot hold a turn, and the same data moves without the other ranks. */
    private Way forRequest(Way way) {
        return file.all.takeTurns() ? way.alone() : way;
    }

    private Request finished(Call call, long bytes) {
        return reporting(bytes, file.requests.ofNothing(call));
    }

    private static Request reporting(long bytes, NativeRequest operation) {
        operation.alwaysReport(new Status(Comm.ANY_SOURCE, Comm.ANY_TAG, bytes, false));
        return operation;
    }

    private boolean reserve(Call call, Way way, long offset, Region<?> data) {
        if (file.modes().contains(Mode.SEQUENTIAL) || !file.room.regular()) {
            return data.dataSize() == 0;
        }
        FileView view = file.view();
        long start =
                position(call, way, offset, data.dataSize() / view.element().size());
        return file.room.reserve(view, start, data.dataSize());
    }

    private Region<?> encoded(Frame frame, Region<?> data) {
        if (!file.view().portable()) {
            return data;
        }
        Region<byte[]> bytes = bytesFor(frame, data);
        Packer.external32().pack(data, bytes, 0);
        return bytes;
    }

    private static void decode(Region<?> bytes, long read, Region<?> into) {
        Region<?> filled = start(into, read);
        External32.convert(filled, bytes.segment().address(), filled.dataSize());
        filled.copyFrom(bytes.segment().address(), filled.dataSize());
    }

    private static Region<byte[]> bytesFor(Frame frame, Region<?> data) {
        return Region.of(Buf.bytes(frame.temporary(data.dataSize()).asSlice(0, data.dataSize())));
    }

    private Region<?> checked(Call call, Mode mode, Way way, long offset, Buf<?> buf) {
        call.use(file);
        Region<?> data = Region.of(buf);
        data.requireHost("A file");
        String action = mode == Mode.READ ? "read" : "write";
        PackedType.checkOpen(call, data);
        if (mode == Mode.READ) {
            data.checkWritable();
        }
        file.require(mode, action);
        if (way != Way.SHARED && way != Way.ORDERED) {
            file.requireRandomAccess(action);
        }
        FileView view = file.view();
        if (data.dataSize() % view.element().size() != 0) {
            throw refuse(data + " is not a whole number of the " + view.element() + " elements in the view of "
                    + file.path());
        }
        if (mode == Mode.WRITE && data.dataSize() > 0 && view.pattern().size() == 0) {
            throw refuse("Cannot write " + data + " through a view of " + file.path() + " that has no elements");
        }
        file.checkOffset(offset, data.dataSize());
        return data;
    }

    /**
     * Returns the part of a buffer that the file has data for. Asked for more, ROMIO's collective and strided reads claim
     * to have read it all.
     */
    private Region<?> existing(Call call, Way way, long offset, Region<?> into) {
        if (file.modes().contains(Mode.SEQUENTIAL)) {
            return into;
        }
        FileView view = file.view();
        long unit = view.element().size();
        long start = position(call, way, offset, into.dataSize() / unit);
        file.verify("read", PMPI_File_get_size.call(file.handle(call), call.word()));
        long bytes = Math.max(0, ViewExtent.dataIn(view, Mem.getLong(call.word())) / unit - start) * unit;
        return start(into, bytes);
    }

    /** Returns the whole elements among a buffer's first bytes of data. */
    private static Region<?> start(Region<?> into, long bytes) {
        if (bytes >= into.dataSize()) {
            return into;
        }
        Item item = into.item();
        Region<?> elements = item != null && item.shape().element() == null ? into.flat() : into.elements();
        return Region.of(elements.slice(0, bytes / elements.itemSize()));
    }

    /** Returns the offset at which this rank's access of some elements will start. */
    private long position(Call call, Way way, long offset, long elements) {
        long handle = file.handle(call);
        MemorySegment cell = call.temporary(Long.BYTES);
        Mem.putLong(cell.address(), offset);
        if (way == Way.ORDERED) {
            file.all.barrier();
        }
        if (way == Way.OWN || way == Way.ALL) {
            file.verify("query", PMPI_File_get_position.call(handle, cell.address()));
        } else if (way == Way.SHARED || (way == Way.ORDERED && file.rank == 0)) {
            file.verify("query", PMPI_File_get_position_shared.call(handle, cell.address()));
        }
        if (way != Way.ORDERED) {
            return Mem.getLong(cell.address());
        }
        Mem.putLong(cell.address(), Mem.getLong(cell.address()) + elements);
        check(PMPI_Scan.call(Sentinels.IN_PLACE, cell, 1, MPI_INT64_T, MPI_SUM, file.all.comm()));
        return Mem.getLong(cell.address()) - elements;
    }

    private void checkWritten(long written, long wanted) {
        if (written < wanted) {
            throw FileOpening.failure(
                    "write",
                    file.path(),
                    ErrorClass.IO,
                    "only " + written + " of " + wanted + " bytes were written; the device may be full");
        }
    }

    private static long emptyStatus(Call call) {
        long status = NativeStatus.alloc(call, 1);
        Mem.ALL.asSlice(status, Statuses.SIZE).fill((byte) 0);
        return status;
    }

    // Data goes as bytes, as in the view. Some libraries have the _c functions for files, but abort on a count that
    // needs them.

    private static long count(Region<?> buffer) {
        return buffer.dataSize() > Integer.MAX_VALUE ? 1 : buffer.dataSize();
    }

    private static long datatype(Call call, Region<?> buffer) {

        return buffer.dataSize() > Integer.MAX_VALUE ? LargeCounts.asOne(call, buffer.dataSize(), MPI_BYTE) : MPI_BYTE;
    }

    /** Returns a datatype that lasts as long as a request. */
    private static long lastingDatatype(Call call, Region<?> buffer) {
        long type = datatype(call, buffer);
        return type == MPI_BYTE ? type : new OperationTypes(call.lastingFrame()).copy(call, type);
    }
}
