package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_OBJECT_NAME;
import static io.github.panampi.raw.neutral.Constants.MPI_WIN_MODEL;
import static io.github.panampi.raw.neutral.Constants.MPI_WIN_UNIFIED;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Holds;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.AttributeKey;
import io.github.panampi.mpi.Datatype;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.RemoteAccess;
import io.github.panampi.mpi.Window;
import io.github.panampi.mpi.Window.Flavor;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.comm.NativeGroup;
import io.github.panampi.mpi.internal.core.Attributes;
import io.github.panampi.mpi.internal.core.CStrings;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.SessionOrigin;
import io.github.panampi.mpi.internal.datatype.DerivedType;
import io.github.panampi.mpi.internal.request.OpenRequests;
import io.github.panampi.mpi.internal.vendor.AccumulateFaults;
import io.github.panampi.mpi.internal.vendor.OpenMpi4Windows;
import io.github.panampi.raw.neutral.Calls.MPI_Win_free;
import io.github.panampi.raw.neutral.Calls.MPI_Win_get_attr;
import io.github.panampi.raw.neutral.Calls.MPI_Win_get_group;
import io.github.panampi.raw.neutral.Calls.MPI_Win_get_info;
import io.github.panampi.raw.neutral.Calls.MPI_Win_get_name;
import io.github.panampi.raw.neutral.Calls.MPI_Win_set_info;
import io.github.panampi.raw.neutral.Calls.MPI_Win_set_name;
import io.github.panampi.raw.neutral.Calls.MPI_Win_shared_query;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_translate_ranks;
import io.github.panampi.raw.neutral.Calls.PMPI_Win_get_group;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A window's native handle, its memory, and how much of it every rank has. */
public final class MemoryWindow<A> implements Window<A> {
    final Type<A> type;
    /** The bytes from one index to the next. */
    final long unit;

    final int rank;
    final boolean swapCrashes;
    /** Whether some rank's part is device memory, on which the library can only put and get. */
    boolean onlyMoves;

    final AccumulateFaults faults;
    final DirectAccess direct;
    final PendingAccesses outstanding;
    public final Epochs epochs;
    public final WindowAccess transfers = new WindowAccess(this, null);
    final OpenRequests requests = new OpenRequests();

    private final long handle;
    private final Flavor flavor;
    private final WindowTurns turns;
    private final long[] counts;
    private final Memory<A> memory;
    private final Owner owner;
    private final SessionOrigin origin;
    private final Attributes attributes = new Attributes();
    private volatile boolean closing;

    /**
     * This rank's part of a window.
     *
     * @param arena the lifetime of the segments that the window hands out
     * @param holds keeps the program's own memory
     * @param attachments what a dynamic window has in place of counts
     * @param shared whether the library has made it as a window of shared memory
     */
    record Memory<A>(
            Buf<A> local,
            Arena arena,
            Holds holds,
            @Nullable Attachments attachments,
            boolean shared) {}

    MemoryWindow(long handle, Flavor flavor, Communicator comm, WindowTurns turns, long[] counts, Memory<A> memory) {
        this.handle = handle;
        this.flavor = flavor;
        this.rank = comm.rank();
        this.origin = comm.origin();
        this.turns = turns;
        this.counts = counts;
        this.memory = memory;
        type = memory.local.type();
        unit = type.layout().byteSize();
        direct = new DirectAccess(handle, memory.shared, flavor, counts, unit);
        outstanding = new PendingAccesses(counts.length, direct);
        epochs = new Epochs(this, outstanding, counts.length);
        faults = AccumulateFaults.of(handle);
        swapCrashes = OpenMpi4Windows.swapCrashes(faults);
        owner = new Owner();
        origin.add(owner);
    }

    private final class Owner extends Resource {
        Owner() {
            super(RUNTIME, Release.COLLECTIVE);
        }

        @Override
        protected void closing() {
            try {
                memory.arena.close();
            } catch (IllegalStateException inUse) {
                throw new IllegalStateException(
                        "The window cannot close while another thread is inside a call on its memory", inUse);
            }
            closing = true;
        }

        @Override
        protected void release(Call call) {
            origin.remove(this);
            outstanding.deferFailures();
            epochs.endAll(call, handle);
            requests.awaitAll();
            Attachments attachments = memory.attachments;
            turns.free(call, () -> MPI_Win_free.call(Native.handles(call, handle)));
            memory.holds.release();
            if (attachments != null) {
                attachments.free(call, turns);
            }
            turns.end(call);
            try {
                outstanding.finish(call);
            } finally {
                attributes.deleteAll();
            }
        }

        @Override
        public String toString() {
            return "This window";
        }
    }

    Resource owner() {
        return owner;
    }

    /** Returns the native handle, which stays valid for the length of the call. */
    long handle(Call call) {
        call.use(owner);
        return handle;
    }

    /** Returns the handle to the thread that is on the lane. */
    long handleOnLane() {
        owner.checkOpen();
        return handle;
    }

    /** Returns the handle for the end of an epoch, which may be part of closing the window. */
    long handleUntilFreed(Call call) {
        return closing ? handle : handle(call);
    }

    void checkOpen() {
        RUNTIME.checkOpen();
        owner.checkOpen();
    }

    MemorySegment.Scope lifetime() {
        return memory.arena.scope();
    }

    long countOf(int peer) {
        return counts[peer];
    }

    boolean takesAnyType() {
        return type.equals(Type.BYTE);
    }

    int checkRank(int peer) {
        if (peer < 0 || peer >= counts.length) {
            throw refuse(peer + " is not a rank of this window, which has ranks 0 to " + (counts.length - 1));
        }
        return peer;
    }

    /** Checks that the bytes from {@code low} to {@code high}, counted from an index, are a rank's memory. */
    void checkRange(int peer, long index, long low, long high, Region<?> what) {
        Attachments attachments = memory.attachments;
        long count = counts[peer];
        if (attachments != null) {
            if (low != high && (index < 0 || !attachments.cover(peer, index + low, high - low))) {
                throw new IndexOutOfBoundsException(what + " at address " + index + " does not lie in memory that rank "
                        + peer + " has attached" + onThisRank());
            }
        } else if (index < 0 || index > count || low < -index * unit || high > (count - index) * unit) {
            throw new IndexOutOfBoundsException(what + " at index " + index + " reaches outside the " + count + " "
                    + type + " elements that rank " + peer + " has in the window" + onThisRank());
        }
    }

    void epochBegins() {
        if (memory.attachments != null) {
            memory.attachments.forgetOthers();
        }
    }

    /** Returns the ranks that a group's members have in this window. */
    int[] ranksOf(Call call, long group) {
        long cell = call.alloc(Long.BYTES);
        check(PMPI_Group_size.call(group, cell));
        int size = Mem.getInt(cell);
        long translated = call.alloc((long) size * Integer.BYTES);
        long members = call.ints(IntStream.range(0, size).toArray());
        check(PMPI_Win_get_group.call(handle, cell));
        int code = PMPI_Group_translate_ranks.call(group, size, members, Handles.read(cell), translated);
        check(PMPI_Group_free.call(cell));
        check(code);
        int[] ranks = Mem.getInts(translated, size);
        if (Arrays.stream(ranks).anyMatch(member -> member < 0)) {
            throw refuse("The group has a member that is not a rank of this window");
        }
        return ranks;
    }

    @Override
    public Buf<A> local() {
        checkOpen();
        return memory.local;
    }

    @Override
    public Buf<A> shared(int peer) {
        try (Call call = enter()) {
            long window = handle(call);
            if (flavor != Flavor.SHARED) {
                throw new IllegalStateException("Only a window from allocateShared has shared memory" + onThisRank());
            }
            long base = call.alloc(Long.BYTES);
            check(MPI_Win_shared_query.call(window, checkRank(peer), call.alloc(Long.BYTES), call.word(), base));
            return WindowCreation.view(Mem.getLong(base), type, counts[peer], memory.arena);
        }
    }

    @Override
    public long count(int peer) {
        checkOpen();
        return counts[checkRank(peer)];
    }

    @Override
    public RemoteAccess as(Datatype target) {
        checkOpen();
        return new WindowAccess(this, DerivedType.of(target));
    }

    @Override
    public long attach(Buf<?> buf) {
        try (Call call = enter()) {
            return attachments().attach(handle(call), Region.of(buf), lifetime());
        }
    }

    @Override
    public void detach(Buf<?> buf) {
        try (Call call = enter()) {
            attachments().detach(handle(call), Region.of(buf));
        }
    }

    private Attachments attachments() {
        if (memory.attachments == null) {
            throw new IllegalStateException("Only a dynamic window has memory attached to it" + onThisRank());
        }
        return memory.attachments;
    }

    @Override
    public Flavor flavor() {
        return flavor;
    }

    @Override
    public boolean isUnified() {
        try (Call call = enter()) {
            long value = call.alloc(Long.BYTES);
            long found = call.alloc(Integer.BYTES);
            check(MPI_Win_get_attr.call(handle(call), MPI_WIN_MODEL, value, found));
            return Mem.getInt(found) != 0 && Mem.getInt(Mem.getLong(value)) == MPI_WIN_UNIFIED;
        }
    }

    @Override
    public Group group() {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Win_get_group.call(handle(call), cell));
            return NativeGroup.created(cell, origin);
        }
    }

    @Override
    public Map<String, String> hints() {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Win_get_info.call(handle(call), cell));
            return Hints.take(call, cell);
        }
    }

    @Override
    public void setHints(Map<String, String> hints) {
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            check(MPI_Win_set_info.call(handle(call), info.handle()));
        }
    }

    @Override
    public <T> Optional<T> attribute(AttributeKey<T> key) {
        checkOpen();
        return attributes.get(key);
    }

    @Override
    public <T> void setAttribute(AttributeKey<T> key, T value) {
        checkOpen();
        attributes.set(key, value);
    }

    @Override
    public void deleteAttribute(AttributeKey<?> key) {
        checkOpen();
        attributes.delete(key);
    }

    @Override
    public String name() {
        try (Call call = enter()) {
            long text = call.alloc(MPI_MAX_OBJECT_NAME + 1L);
            check(MPI_Win_get_name.call(handle(call), text, call.word()));
            return Mem.getString(text);
        }
    }

    @Override
    public void setName(String name) {
        try (Call call = enter()) {
            check(MPI_Win_set_name.call(handle(call), CStrings.of(call, "A window's name", name, MPI_MAX_OBJECT_NAME)));
        }
    }

    @Override
    public void close() {
        owner.close();
    }

    @Override
    public String toString() {
        return "Window of " + memory.local;
    }
}
