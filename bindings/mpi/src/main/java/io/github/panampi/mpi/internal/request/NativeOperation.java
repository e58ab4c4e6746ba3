package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Pending;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.ScopeMemory;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.request.NativeRequest.Kind;
import io.github.panampi.mpi.internal.vendor.ProbeFirst;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.MPI_Test;
import io.github.panampi.raw.neutral.Calls.MPI_Wait;
import io.github.panampi.raw.neutral.Calls.PMPI_Test;
import io.github.panampi.raw.neutral.Calls.PMPI_Test_cancelled;
import io.github.panampi.raw.neutral.Handles;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operation in the library, from its start to the delivery of its results, and the memory that it may use meanwhile. */
abstract class NativeOperation extends Pending {
    final Kind kind;
    /** The request that this is every round of, and which keeps the handle and the frame between rounds. */
    final @Nullable NativePersistent owner;

    long handle;
    /** Null once the library is done. */
    @Nullable
    Frame frame;

    @Nullable
    CompletionAction epilogue;

    Status status = NativeStatus.EMPTY;
    /** The bytes in the buffer of a receive. */
    long room = Long.MAX_VALUE;

    @Nullable
    Throwable failure;

    boolean ofWindowOrFile;
    boolean cancelling;
    boolean abandoned;
    /** Whether the library is done, but none of the program's waits or tests has said so yet. */
    boolean unreported;

    private @Nullable UnreadResults unread;

    NativeOperation(Kind kind, @Nullable NativePersistent owner) {
        this.kind = kind;
        this.owner = owner;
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

    boolean poll(Call call, boolean seenByTools) {
        long nativeStatus = NativeStatus.alloc(call, 1);
        long done = call.alloc(Integer.BYTES);
        long cell = cell(call);
        int code = seenByTools ? MPI_Test.call(cell, done, nativeStatus) : PMPI_Test.call(cell, done, nativeStatus);
        if (code != 0 || Mem.getInt(done) != 0) {
            complete(call, code, cell, nativeStatus);
        }
        return !active();
    }

    /** Throws unless this thread can deliver the results. */
    synchronized void checkAccess() {
        Frame memory = frame;
        if (memory != null) {
            memory.checkAccess();
        }
    }

    /**
     * Tells whether the library may be asked for the status before the wait. MPICH 5 then frees a file's request and forgets a
     * persistent receive's message, and MPICH 4 never finishes a file's request.
     */
    boolean mayAsk() {
        return kind == Kind.PARTITIONED || (owner == null && !ofWindowOrFile);
    }

    /** Completes the operation if it can, and leaves it to the program's next wait or test to report that. */
    boolean testUnasked(Call call) {
        unreported = poll(call, true);
        return unreported;
    }

    @Override
    protected boolean finished(Call call) {
        try (Call inner = enter()) {
            if (mayAsk()) {
                return NativeRequest.finished(inner, handle, NativeStatus.alloc(inner, 1));
            }
            checkAccess();
            return testUnasked(inner);
        }
    }

    /** Tells whether a wait would return at once. */
    boolean over(Call call) {
        return !active() || finished(call);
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

    long cell(Call call) {
        long cell = call.alloc(Handles.SIZE);
        Handles.write(cell, handle);
        return cell;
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

    void end(Call call, int code, long cell, long nativeStatus, boolean deliver) {
        Frame done = Objects.requireNonNull(frame);
        frame = null;
        RUNTIME.pending().remove(call, this);
        countInFlight(-1);
        boolean failed = true;
        try {
            check(code);
            if (kind == Kind.PARTITIONED && room != Long.MAX_VALUE) {
                NativeRequest.checkPartitioned(call, nativeStatus, room);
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

    Status statusOf(Call call, long nativeStatus) {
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
}
