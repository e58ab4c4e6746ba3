package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Pending;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.ScopeMemory;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.p2p.AttachedBuffer;
import io.github.panampi.mpi.internal.vendor.ProbeFirst;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.MPI_Cancel;
import io.github.panampi.raw.neutral.Calls.MPI_Request_get_status;
import io.github.panampi.raw.neutral.Calls.MPI_Test;
import io.github.panampi.raw.neutral.Calls.MPI_Wait;
import io.github.panampi.raw.neutral.Calls.PMPI_Cancel;
import io.github.panampi.raw.neutral.Calls.PMPI_Isend;
import io.github.panampi.raw.neutral.Calls.PMPI_Request_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Request_get_status;
import io.github.panampi.raw.neutral.Calls.PMPI_Test;
import io.github.panampi.raw.neutral.Calls.PMPI_Test_cancelled;
import io.github.panampi.raw.neutral.Calls.PMPI_Wait;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A native request, and the memory that the library may use until it completes. */
public final class NativeRequest extends Pending implements Request, LateProbes.Holder {
    public enum Kind {
        SEND,
        /** A send from the {@link AttachedBuffer}, which the program has been told is complete. */
        SEND_BUFFERED,
        RECEIVE,
        /** The receive of a {@link Message}, which it is too late to cancel. */
        RECEIVE_MATCHED,
        /** A receive from {@link Comm#PROC_NULL}, whose native status MPICH 4 leaves unset. */
        RECEIVE_NOTHING,
        /** Fills its buffers whole, and can be neither cancelled nor freed. */
        COLLECTIVE,
        /** A put, get or accumulate, which is treated as a collective is. */
        ONE_SIDED,
        /** Fills as much of its buffer as its status says. */
        FILE_READ,
        FILE_WRITE,
        /** Can be neither cancelled nor freed, and never ends unless all its partitions are marked. */
        PARTITIONED
    }

    private final Kind kind;
    /** The request that this is every round of, and which keeps the handle and the frame between rounds. */
    private final @Nullable NativePersistent owner;

    private long handle;
    /** Null once the library is done. */
    private @Nullable Frame frame;

    private @Nullable CompletionAction epilogue;
    private Status status = NativeStatus.EMPTY;
    /** The bytes in the buffer of a receive. */
    private long room = Long.MAX_VALUE;

    private @Nullable Throwable failure;
    private boolean ofWindowOrFile;
    private boolean cancelling;
    private boolean abandoned;
    /** Whether the library is done, but none of the program's waits or tests has said so yet. */
    private boolean unreported;

    private @Nullable UnreadResults unread;

    private NativeRequest(Kind kind, @Nullable NativePersistent owner) {
        this.kind = kind;
        this.owner = owner;
    }

    /** Takes over the request that a call has written to an address, and the call's lasting frame. */
    public static NativeRequest started(Call call, Kind kind, long request) {
        NativeRequest operation = new NativeRequest(kind, null);
        operation.begin(call, Handles.read(request), call.handOverFrame());
        return operation;
    }

    /** Returns the request of a send that the library has finished and freed. */
    public static NativeRequest sent() {
        NativeRequest operation = new NativeRequest(Kind.SEND, null);
        operation.unreported = true;
        return operation;
    }

    /** Returns the request of a message whose end the program has been told of. */
    static NativeRequest reported(Status status) {
        NativeRequest operation = new NativeRequest(status.equals(NativeStatus.EMPTY) ? Kind.SEND : Kind.RECEIVE, null);
        operation.status = status;
        return operation;
    }

    /** Returns the request of a receive whose failure the program has been told of. */
    static NativeRequest failed(RuntimeException failure) {
        NativeRequest operation = new NativeRequest(Kind.RECEIVE, null);
        operation.failure = failure;
        return operation;
    }

    /** Returns a request that has nothing to wait for. */
    public static NativeRequest ofNothing(Call call) {
        long request = call.alloc(Handles.SIZE);
        check(PMPI_Isend.call(MemorySegment.NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_SELF, request));
        return started(call, Kind.SEND, request);
    }

    static NativeRequest idle(Kind kind, NativePersistent owner) {
        return new NativeRequest(kind, owner);
    }

    void begin(Call call, long request, Frame memory) {
        handle = request;
        frame = memory;
        failure = null;
        cancelling = false;
        unreported = false;
        countInFlight(1);
        RUNTIME.pending().add(call, this, owner == null ? memory.keptBytes() : 0);
        if (Progress.asleep()) {
            keepMoving(call);
        }
    }

    /** A receive tells its size later, unless it is persistent. Most short sends are finished by now. */
    private void keepMoving(Call call) {
        boolean moves = switch (kind) {
            case RECEIVE, RECEIVE_MATCHED, RECEIVE_NOTHING -> owner != null && room > TruncationOverrun.SHORT;
            case SEND, SEND_BUFFERED -> owner != null || !finished(call);
            default -> true;
        };
        if (moves) {
            Progress.keepMoving();
        }
    }

    /** Notes that this points into a window or a file. Call it inside the call that started it. */
    void endWithItsWindowOrFile() {
        ofWindowOrFile = true;
    }

    /** Notes the buffer of a receive. Call it inside the call that started it. */
    public NativeRequest into(Region<?> buffer) {
        room = buffer.dataSize();
        Progress.started(active() ? room : 0);
        return this;
    }

    /** Sets the one thing that follows the operation. Call it inside the call that started it. */
    public synchronized NativeRequest then(CompletionAction next) {
        epilogue = next;
        return this;
    }

    @Override
    public Status await() {
        if (Waits.parks()) {
            Waits.complete(this);
        }
        try (Call call = enter()) {
            claimOpen(call);
            try {
                if (active() && LateProbes.any()) {
                    LateProbes.probeUntil(call, this::over);
                }
                if (active()) {
                    long nativeStatus = NativeStatus.alloc(call, 1);
                    long cell = cell(call);
                    complete(call, MPI_Wait.call(cell, nativeStatus), cell, nativeStatus);
                }
                report(call);
            } finally {
                unclaim(call);
            }
        }
        throwIfFailed();
        return status;
    }

    @Override
    public boolean test() {
        boolean done;
        try (Call call = enter()) {
            claimOpen(call);
            try {
                done = !active() || poll(call, true);
                report(call);
            } finally {
                unclaim(call);
            }
        }
        throwIfFailed();
        return done;
    }

    private boolean poll(Call call, boolean seenByTools) {
        long nativeStatus = NativeStatus.alloc(call, 1);
        long done = call.alloc(Integer.BYTES);
        long cell = cell(call);
        int code = seenByTools ? MPI_Test.call(cell, done, nativeStatus) : PMPI_Test.call(cell, done, nativeStatus);
        if (code != 0 || Mem.getInt(done) != 0) {
            complete(call, code, cell, nativeStatus);
        }
        return !active();
    }

    @Override
    public Optional<Status> peek() {
        try (Call call = enter()) {
            claimOpen(call);
            try {
                if (active() && !mayAsk() && !testUnasked(call)) {
                    return Optional.empty();
                }
                if (!active()) {
                    throwIfFailed();
                    return Optional.of(status);
                }
                long nativeStatus = NativeStatus.alloc(call, 1);
                long done = call.alloc(Integer.BYTES);
                check(MPI_Request_get_status.call(handle, done, nativeStatus));
                return Mem.getInt(done) == 0 ? Optional.empty() : Optional.of(statusOf(call, nativeStatus));
            } finally {
                unclaim(call);
            }
        }
    }

    @Override
    public void cancel() {
        if (kind != Kind.RECEIVE && kind != Kind.RECEIVE_NOTHING) {
            throw new UnsupportedOperationException("Only a receive that is not yet matched can be cancelled");
        }
        try (Call call = enter()) {
            claimOpen(call);
            try {
                if (cancellable()) {
                    cancelling = true;
                    check(MPI_Cancel.call(cell(call)));
                }
            } finally {
                unclaim(call);
            }
        }
    }

    /** Does what {@link #cancel} does unless another thread is using the request, and tells whether it did. */
    synchronized boolean cancelUnlessTaken(Call call) {
        if (!claim(call)) {
            return false;
        }
        unclaim(call);
        cancel();
        return true;
    }

    /** Throws unless this thread can deliver the results. */
    synchronized void checkAccess() {
        Frame memory = frame;
        if (memory != null) {
            memory.checkAccess();
        }
    }

    @Override
    public boolean cancellable() {
        return active() && kind == Kind.RECEIVE && !cancelling;
    }

    @Override
    public void close() {
        if (open() && !abandoned && RUNTIME.usable()) {
            try (Call call = enter()) {
                claimOpen(call);
                try {
                    giveUp(call);
                    report(call);
                } finally {
                    unclaim(call);
                }
            }
        }
    }

    @Override
    protected void freeIfFinished(Call call) {
        Frame memory = frame;
        if (abandoned) {
            giveUp(call);
        } else if (memory != null && ofWindowOrFile) {
            // Closing those delivers the results, even of a request that was dropped.
            boolean _ = !memory.hasResults() && finished(call);
        } else if (memory != null && owner == null) {
            try (Call inner = enter()) {
                long nativeStatus = NativeStatus.alloc(inner, 1);
                if (finished(inner, handle, nativeStatus)) {
                    // Tools learn from this wait what was received.
                    long cell = cell(inner);
                    unreported = true;
                    end(inner, MPI_Wait.call(cell, nativeStatus), cell, nativeStatus, false);
                }
            }
        }
    }

    /**
     * Tells whether the library may be asked for the status before the wait. MPICH 5 then frees a file's request and forgets a
     * persistent receive's message, and MPICH 4 never finishes a file's request.
     */
    private boolean mayAsk() {
        return kind == Kind.PARTITIONED || (owner == null && !ofWindowOrFile);
    }

    /** Completes the operation if it can, and leaves it to the program's next wait or test to report that. */
    private boolean testUnasked(Call call) {
        unreported = poll(call, true);
        return unreported;
    }

    @Override
    protected boolean finished(Call call) {
        try (Call inner = enter()) {
            if (mayAsk()) {
                return finished(inner, handle, NativeStatus.alloc(inner, 1));
            }
            checkAccess();
            return testUnasked(inner);
        }
    }

    /** Tells whether a wait would return at once. */
    boolean over(Call call) {
        return !active() || finished(call);
    }

    /** Tells whether a wait for a native request would return at once. Tools do not see the question. */
    public static boolean finished(Call call, long request, long nativeStatus) {
        Mem.putInt(call.word(), 0);
        int _ = PMPI_Request_get_status.call(request, call.word(), nativeStatus); // The wait gives the same error.
        return Mem.getInt(call.word()) != 0;
    }

    /** Waits on the runtime's behalf. The program's next wait or test still reports the operation. */
    void awaitUnasked(Call call) {
        if (active()) {
            long nativeStatus = NativeStatus.alloc(call, 1);
            long cell = cell(call);
            int code = MPI_Wait.call(cell, nativeStatus);
            unreported = true;
            end(call, code, cell, nativeStatus, true);
        }
    }

    /** Notes that the program is told of the end, and delivers the results that have waited for that. */
    void report(Call call) {
        unreported = false;
        if (unread != null) {
            Frame results = unread.take();
            unread = null;
            try {
                copyBack(results);
            } catch (RuntimeException | Error e) {
                failure = e;
            } finally {
                call.recycle(results);
            }
        }
    }

    @Override
    protected void abandon(Call call) {
        // A request that another thread is waiting for stays that thread's, and keeps its memory meanwhile.
        if (claim(call)) {
            try {
                giveUp(call);
            } finally {
                unclaim(call);
            }
        }
    }

    private void giveUp(Call call) {
        if (cancellable()) {
            cancelling = true;
            check(PMPI_Cancel.call(cell(call)));
        }
        // Polling needs a frame of its own, or a sweep over many requests would pile up their arguments.
        try (Call inner = enter()) {
            if (active() && !poll(inner, false)) {
                abandoned = true;
            }
        }
    }

    @Override
    public void conclude(Call call) {
        giveUp(call);
        if (active() && (kind == Kind.SEND || kind == Kind.PARTITIONED)) {
            // Nobody may ever receive it, so do not wait. Finalize delivers it if somebody does; the memory stays.
            if (kind != Kind.PARTITIONED) {
                check(PMPI_Request_free.call(cell(call)));
            }
            frame = null;
            RUNTIME.pending().remove(call, this);
        } else if (active()) {
            long nativeStatus = NativeStatus.alloc(call, 1);
            long cell = cell(call);
            complete(call, PMPI_Wait.call(cell, nativeStatus), cell, nativeStatus);
        }
    }

    /** Sets the status of a kind for which the library's own is not read. */
    public void alwaysReport(Status known) {
        status = known;
    }

    public Status status() {
        return status;
    }

    public boolean active() {
        return frame != null;
    }

    boolean unreported() {
        return unreported;
    }

    /** Tells whether a wait or test has yet to report the operation. The lock keeps a sweep from ending it meanwhile. */
    synchronized boolean open() {
        return active() || unreported;
    }

    @Override
    public long handle() {
        return handle;
    }

    @Override
    public void replace(long another) {
        handle = another;
        if (owner != null) {
            owner.roundReplaced();
        }
    }

    private long cell(Call call) {
        long cell = call.alloc(Handles.SIZE);
        Handles.write(cell, handle);
        return cell;
    }

    /** Keeps other threads off this request until {@link #unclaim}. */
    void claimOpen(Call call) {
        if (!claim(call)) {
            throw taken();
        }
        if (abandoned) {
            unclaim(call);
            throw new IllegalStateException(
                    "This request, or the scope of its buffer, was closed before it completed" + Native.onThisRank());
        }
    }

    static IllegalStateException taken() {
        return new IllegalStateException("This request is listed twice, or another thread is using it" + onThisRank());
    }

    /**
     * Notes that the library is done: copies the results back and lets the memory go. Failures are kept for later.
     *
     * @param cell the address of the handle, as the wait or test left it
     */
    void complete(Call call, int code, long cell, long nativeStatus) {
        if (active()) {
            end(call, code, cell, nativeStatus, true);
        } else {
            report(call);
        }
    }

    private void end(Call call, int code, long cell, long nativeStatus, boolean deliver) {
        Frame done = Objects.requireNonNull(frame);
        frame = null;
        RUNTIME.pending().remove(call, this);
        countInFlight(-1);
        boolean failed = true;
        try {
            check(code);
            if (kind == Kind.PARTITIONED && room != Long.MAX_VALUE) {
                checkPartitioned(call, nativeStatus, room);
            }
            Status outcome = statusOf(call, nativeStatus);
            TruncationOverrun.checkLength(outcome.bytes(), room);
            status = outcome;
            failed = false;
            if (kind == Kind.RECEIVE) {
                ProbeFirst.received(outcome.bytes(), room);
            }
            if (epilogue != null) {
                epilogue.completed(call);
            }
            if (!abandoned && kind != Kind.SEND) {
                if (deliver) {
                    copyBack(done);
                } else if (done.hasResults()) {
                    unread = UnreadResults.keep(call, this, done);
                }
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            if (owner == null) {
                letGo(call, done);
            } else {
                owner.roundEnded(call, Handles.read(cell), failed);
            }
        }
    }

    private void copyBack(Frame results) {
        results.copyBack(kind == Kind.COLLECTIVE || kind == Kind.ONE_SIDED ? Long.MAX_VALUE : status.bytes());
    }

    /** Lets go of what the library needed, once the native request is no more. */
    void letGo(Call call, Frame done) {
        if (unread == null) {
            call.recycle(done);
        }
        if (epilogue != null) {
            epilogue.released(call);
        }
    }

    private Status statusOf(Call call, long nativeStatus) {
        if (kind == Kind.FILE_READ || kind == Kind.FILE_WRITE) {
            return NativeStatus.readSize(call, nativeStatus);
        }
        if (kind != Kind.RECEIVE && kind != Kind.RECEIVE_MATCHED) {
            return kind == Kind.RECEIVE_NOTHING ? NativeStatus.FROM_NOBODY : status;
        }
        if (cancelling) {
            long cancelled = call.word();
            check(PMPI_Test_cancelled.call(nativeStatus, cancelled));
            if (Mem.getInt(cancelled) != 0) {
                return NativeStatus.CANCELLED;
            }
        }
        return NativeStatus.read(call, nativeStatus);
    }

    public void throwIfFailed() {
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw (RuntimeException) failure;
        }
    }

    @Override
    protected boolean holds(ScopeMemory memory) {
        Frame held = frame;
        return held != null && held.holds(memory);
    }

    @Override
    public boolean abandoned() {
        return abandoned;
    }

    private void countInFlight(int change) {
        if (kind == Kind.COLLECTIVE || kind == Kind.PARTITIONED) {
            TruncationOverrun.inFlight(change);
        }
    }

    /** Throws unless the message of a partitioned round is just as long as the buffer that has received it. */
    public static void checkPartitioned(Call call, long status, long room) {
        long bytes = Statuses.bytes(status, call.word());
        if (bytes != room) {
            throw new MpiException(
                    bytes > room ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
                    "The buffers of a partitioned request must have one size, but " + bytes
                            + " bytes were sent to one of " + room + onThisRank());
        }
    }
}
