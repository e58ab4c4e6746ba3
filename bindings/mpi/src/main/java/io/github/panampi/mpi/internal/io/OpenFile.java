package io.github.panampi.mpi.internal.io;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Calls.PMPI_Info_set;
import static io.github.panampi.raw.neutral.Constants.MPI_DISPLACEMENT_CURRENT;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX;
import static io.github.panampi.raw.neutral.Constants.MPI_SEEK_SET;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Runs;
import io.github.panampi.lifecycle.memory.Shape;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.FileView;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.comm.NativeGroup;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.core.SessionOrigin;
import io.github.panampi.mpi.internal.datatype.DerivedType;
import io.github.panampi.mpi.internal.datatype.NativeDatatype;
import io.github.panampi.mpi.internal.request.OpenRequests;
import io.github.panampi.raw.neutral.Calls.MPI_File_close;
import io.github.panampi.raw.neutral.Calls.MPI_File_get_atomicity;
import io.github.panampi.raw.neutral.Calls.MPI_File_get_byte_offset;
import io.github.panampi.raw.neutral.Calls.MPI_File_get_group;
import io.github.panampi.raw.neutral.Calls.MPI_File_get_info;
import io.github.panampi.raw.neutral.Calls.MPI_File_get_position;
import io.github.panampi.raw.neutral.Calls.MPI_File_get_position_shared;
import io.github.panampi.raw.neutral.Calls.MPI_File_get_size;
import io.github.panampi.raw.neutral.Calls.MPI_File_seek;
import io.github.panampi.raw.neutral.Calls.MPI_File_seek_shared;
import io.github.panampi.raw.neutral.Calls.MPI_File_set_atomicity;
import io.github.panampi.raw.neutral.Calls.MPI_File_set_info;
import io.github.panampi.raw.neutral.Calls.MPI_File_set_size;
import io.github.panampi.raw.neutral.Calls.MPI_File_set_view;
import io.github.panampi.raw.neutral.Calls.MPI_File_sync;
import io.github.panampi.raw.neutral.Calls.PMPI_Allreduce;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** A file's native handle, and its view. */
public final class OpenFile extends Resource implements MpiFile {
    public final FileTransfers transfers = new FileTransfers(this);
    final OpenRequests requests = new OpenRequests();
    final FileRanks all;
    final int size;

    final int rank;
    final FileReservation room;

    private final long handle;
    private final SessionOrigin origin;
    private final Path path;
    private final Set<Mode> modes;
    private volatile boolean gaps;
    private volatile FileView view = FileView.of(0, Type.BYTE);

    OpenFile(long handle, FileRanks all, Communicator ranks, Path path, Set<Mode> modes) {
        super(RUNTIME, Release.COLLECTIVE_AND_VISIBLE);
        this.handle = handle;
        this.all = all;
        this.rank = ranks.rank();
        this.size = ranks.size();
        this.origin = ranks.origin();
        this.path = path;
        this.modes = modes;
        room = new FileReservation(path, ranks.size(), modes.contains(Mode.WRITE));
        origin.add(this);
    }

    /** Returns the native handle, which stays valid for the length of the call. */
    long handle(Call call) {
        return call.use(this).handle;
    }

    boolean viewHasGaps() {
        return gaps;
    }

    void verify(String action, int code) {
        if (code != 0) {
            throw FileOpening.failure(action, path, code);
        }
    }

    void require(Mode mode, String action) {
        if (!modes.contains(mode)) {
            ErrorClass kind = mode == Mode.WRITE ? ErrorClass.READ_ONLY : ErrorClass.ACCESS;
            throw FileOpening.failure(action, path, kind, "it was not opened with Mode." + mode);
        }
    }

    void requireRandomAccess(String action) {
        if (modes.contains(Mode.SEQUENTIAL)) {
            throw FileOpening.failure(action, path, ErrorClass.UNSUPPORTED_OPERATION, "it was opened as SEQUENTIAL");
        }
    }

    /** Checks that an offset, and some bytes of data after it, lie where a file can reach. */
    long checkOffset(long offset, long bytes) {
        Datatype pattern = view.pattern();
        double items = ((double) offset * view.element().size() + bytes) / Math.max(1, pattern.size());
        if (offset < 0 || Math.max(0, view.displacement()) + (items + 1) * pattern.extent() >= 0x1p62) {
            throw refuse("The offset " + offset + " is outside any file, such as " + path);
        }
        return offset;
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public Set<Mode> modes() {
        return modes;
    }

    @Override
    public Group group() {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            verify("query", MPI_File_get_group.call(handle(call), cell));
            return NativeGroup.created(cell, origin);
        }
    }

    @Override
    public FileView view() {
        return view;
    }

    @Override
    public void setView(FileView next, Map<String, String> hints) {
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            long file = idleHandle(call);
            boolean current = next.displacement() == FileView.CURRENT;
            if (current != modes.contains(Mode.SEQUENTIAL)) {
                throw refuse("A SEQUENTIAL file, and no other, has its views at FileView.CURRENT: " + path);
            }
            call.use(DerivedType.of(next.element()));
            Shape shape = call.use(DerivedType.of(next.pattern())).shape();
            // The pattern's first gap becomes part of the displacement, which the libraries get right.
            Runs runs = Runs.of(shape);
            long skipped = current || runs.count() == 0 ? 0 : runs.offset(0);
            long start = current ? MPI_DISPLACEMENT_CURRENT : next.displacement() + skipped;
            long form = call.string("native"); // External32 does any conversion.
            // A rank may see nothing, but the libraries divide by the size of the pattern.
            boolean whole = runs.count() == 0
                    || (runs.offset(0) == skipped
                            && runs.length(0) == next.pattern().extent());
            // ROMIO rewrites the gaps of a pattern under a lock, which it does not take for a view without gaps.
            boolean someWhole = all.any(call, whole && runs.count() > 0);
            if (all.any(call, !whole) && someWhole) {
                check(PMPI_Info_set.call(info.handle(), call.string("romio_ds_write"), call.string("disable")));
            }
            try (NativeDatatype element =
                            NativeDatatype.bytes(call, next.element().size());
                    NativeDatatype pattern = whole
                            ? element
                            : NativeDatatype.flat(
                                    call,
                                    runs,
                                    skipped,
                                    Type.BYTE,
                                    next.pattern().extent())) {
                verify(
                        "set a view of",
                        all.together(
                                call,
                                () -> MPI_File_set_view.call(
                                        file, start, element.handle(), pattern.handle(), form, info.handle())));
            }
            view = next;
            gaps = !whole;
        }
    }

    /** Returns the handle for a call that the standard forbids while requests are in flight. */
    private long idleHandle(Call call) {
        long file = handle(call);
        requests.awaitAll();
        return file;
    }

    @Override
    public long size() {
        try (Call call = enter()) {
            verify("get the size of", MPI_File_get_size.call(handle(call), call.word()));
            return Mem.getLong(call.word());
        }
    }

    @Override
    public void setSize(long bytes) {
        try (Call call = enter()) {
            long file = resizable(call, bytes);
            int code = all.together(call, () -> MPI_File_set_size.call(file, bytes));
            all.barrier();
            verify("resize", code);
        }
    }

    @Override
    public void preallocate(long bytes) {
        try (Call call = enter()) {
            // In Open MPI's MPI_File_preallocate, ranks can disagree about the size and then mismatch their
            // collectives.
            resizable(call, bytes);
            MemorySegment size = MemorySegment.ofAddress(call.longs(size()));
            check(PMPI_Allreduce.call(Sentinels.IN_PLACE, size, 1, MPI_INT64_T, MPI_MAX, all.comm()));
            setSize(Math.max(bytes, Mem.getLong(size.address())));
            boolean _ = room.reserve(FileView.of(0, Type.BYTE), 0, bytes);
        }
    }

    private long resizable(Call call, long bytes) {
        long file = idleHandle(call);
        require(Mode.WRITE, "resize");
        requireRandomAccess("resize");
        if (bytes < 0) {
            throw refuse("Cannot give " + path + " a size of " + bytes);
        }
        // Open MPI lets rank 0 change the size while others still look at it.
        all.barrier();
        return file;
    }

    @Override
    public long position() {
        try (Call call = enter()) {
            verify("query", MPI_File_get_position.call(seekable(call), call.word()));
            return Mem.getLong(call.word());
        }
    }

    @Override
    public void seek(long offset) {
        try (Call call = enter()) {
            verify("seek in", MPI_File_seek.call(seekable(call), checkOffset(offset, 0), MPI_SEEK_SET));
        }
    }

    @Override
    public long sharedPosition() {
        try (Call call = enter()) {
            verify("query", MPI_File_get_position_shared.call(seekable(call), call.word()));
            return Mem.getLong(call.word());
        }
    }

    @Override
    public void seekShared(long offset) {
        try (Call call = enter()) {
            long file = seekable(call);
            checkOffset(offset, 0);
            // No rank may move the pointer while another still reads it to work out the offset.
            all.barrier();
            verify("seek in", all.together(call, () -> MPI_File_seek_shared.call(file, offset, MPI_SEEK_SET)));
        }
    }

    @Override
    public void seekSharedBy(long offset) {
        awaitOtherRanks();
        seekShared(Math.addExact(sharedPosition(), offset));
    }

    @Override
    public void seekSharedFromEnd(long offset) {
        awaitOtherRanks();
        seekShared(Math.addExact(end(), offset));
    }

    /** All ranks must find the same origin, and those that come later may still be writing. */
    private void awaitOtherRanks() {
        try (Call call = enter()) {
            long _ = seekable(call);
            all.barrier();
        }
    }

    private long seekable(Call call) {
        long file = handle(call);
        requireRandomAccess("seek in");
        return file;
    }

    @Override
    public long end() {
        requireRandomAccess("seek in");
        return ViewExtent.dataIn(view, size()) / view.element().size();
    }

    @Override
    public long byteOffset(long offset) {
        try (Call call = enter()) {
            verify("query", MPI_File_get_byte_offset.call(handle(call), checkOffset(offset, 0), call.word()));
            return Mem.getLong(call.word());
        }
    }

    @Override
    public long extentOf(Datatype datatype) {
        try (Call call = enter()) {
            call.use(this);
            // Every element has the same width in both forms of a file.
            return call.use(DerivedType.of(datatype)).extent();
        }
    }

    @Override
    public void sync() {
        try (Call call = enter()) {
            long file = idleHandle(call);
            // The libraries refuse to sync a file that is only read, though the standard's consistency rules call for
            // it.
            if (modes.contains(Mode.WRITE)) {
                verify("sync", all.together(call, () -> MPI_File_sync.call(file)));
            }
        }
    }

    @Override
    public boolean isAtomic() {
        try (Call call = enter()) {
            verify("query", MPI_File_get_atomicity.call(handle(call), call.word()));
            return Mem.getInt(call.word()) != 0;
        }
    }

    @Override
    public void setAtomic(boolean atomic) {
        try (Call call = enter()) {
            long file = handle(call);
            verify("set the atomicity of", all.together(call, () -> MPI_File_set_atomicity.call(file, atomic ? 1 : 0)));
        }
    }

    @Override
    public Map<String, String> hints() {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            verify("query", MPI_File_get_info.call(handle(call), cell));
            return Hints.take(call, cell);
        }
    }

    @Override
    public void setHints(Map<String, String> hints) {
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            long file = handle(call);
            verify("set hints for", all.together(call, () -> MPI_File_set_info.call(file, info.handle())));
        }
    }

    @Override
    protected void release(Call call) {
        origin.remove(this);
        requests.awaitAll();
        room.close();
        int code = all.together(call, () -> MPI_File_close.call(call.longs(handle)));
        // When close returns on one rank, what all ranks wrote is in the file.
        all.barrier();
        all.free(call);
        verify("close", code);
    }

    @Override
    public String toString() {
        return "The file " + path;
    }
}
