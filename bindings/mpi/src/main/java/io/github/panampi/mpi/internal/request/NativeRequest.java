package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.p2p.AttachedBuffer;
import io.github.panampi.raw.neutral.Calls.MPI_Cancel;
import io.github.panampi.raw.neutral.Calls.MPI_Request_get_status;
import io.github.panampi.raw.neutral.Calls.MPI_Wait;
import io.github.panampi.raw.neutral.Calls.PMPI_Cancel;
import io.github.panampi.raw.neutral.Calls.PMPI_Isend;
import io.github.panampi.raw.neutral.Calls.PMPI_Request_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Request_get_status;
import io.github.panampi.raw.neutral.Calls.PMPI_Wait;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ways in which the program, or the runtime on its behalf, waits for a native request or gives it up. */
public final class NativeRequest extends NativeOperation implements Request, LateProbes.Holder {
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

    private NativeRequest(Kind kind, @Nullable NativePersistent owner) {
        super(kind, owner);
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

    /** Tells whether a wait for a native request would return at once. Tools do not see the question. */
    public static boolean finished(Call call, long request, long nativeStatus) {
        Mem.putInt(call.word(), 0);
        int _ = PMPI_Request_get_status.call(request, call.word(), nativeStatus); // The wait gives the same error.
        return Mem.getInt(call.word()) != 0;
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
