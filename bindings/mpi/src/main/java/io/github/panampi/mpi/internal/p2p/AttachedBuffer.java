package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_BSEND_OVERHEAD;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.SendBuffer;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.LargeCounts;
import io.github.panampi.mpi.internal.datatype.PackedType;
import io.github.panampi.mpi.internal.request.CompletionAction;
import io.github.panampi.mpi.internal.request.NativePersistent;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.OpenRequests;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.MPI_Isend;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The process's one buffer for buffered sends. Each is an ordinary nonblocking send from a copy, and the buffer is the
 * limit on those copies.
 *
 * <p>The library's own buffer is not used. Once Open MPI has refused a message for lack of room, no later one reaches
 * that peer, and version 4 damages the later rounds of a persistent buffered send.
 */
public final class AttachedBuffer extends Resource implements SendBuffer {
    /** Libraries send a message of up to this size without their buffer, and programs count on it. */
    private static final long TAKES_NO_ROOM = 4096;

    private static volatile @Nullable AttachedBuffer attached;

    /** The bytes that the program asked for. */
    private final long longestMessage;

    private final long capacity;
    /** The messages on their way, oldest first. Its lock guards {@link #used} too, and is never held during a call. */
    private final Set<NativeRequest> sends = new LinkedHashSet<>();

    private long used;

    /** A buffered send whose arguments are checked, and spelled as the library spells them. */
    record Send(Communicator comm, long handle, Region<?> data, int peer, int tag)
            implements NativePersistent.Buffered {
        static Send of(Call call, Communicator comm, Region<?> data, int destination, int tag) {
            PackedType.checkOpen(call, data);
            data.requireHost("A buffered send");
            return new Send(comm, comm.handle(call), data, comm.destination(destination), Tags.toSend(tag));
        }

        @Override
        public void requireRoom(Call call, List<NativePersistent.Buffered> all) {
            AttachedBuffer.requireRoom(call, all.stream().map(Send.class::cast).toList());
        }

        @Override
        public void run() {
            try (Call call = enter()) {
                current(call).post(call, this);
            }
        }

        private long room() {
            return data.dataSize() <= TAKES_NO_ROOM || peer == MPI_PROC_NULL ? 0 : data.dataSize() + MPI_BSEND_OVERHEAD;
        }
    }

    private AttachedBuffer(long bytes, int messages) {
        // Closing waits for the receivers, which a failing rank must not do.
        super(RUNTIME, Release.COLLECTIVE);
        longestMessage = bytes;
        capacity = Math.min(bytes, Long.MAX_VALUE / 2) + (long) messages * MPI_BSEND_OVERHEAD;
    }

    public static synchronized SendBuffer attach(long bytes, int messages) {
        if (bytes < 0 || messages < 1) {
            throw refuse("A send buffer cannot hold " + bytes + " bytes in " + messages + " messages");
        }
        try (Call _ = enter()) {
            if (attached != null) {
                throw new IllegalStateException("A send buffer is already attached: close it first" + onThisRank());
            }
            AttachedBuffer buffer = new AttachedBuffer(bytes, messages);
            attached = buffer;
            return buffer;
        }
    }

    /** Throws unless all of some sends fit now. */
    private static void requireRoom(Call call, List<Send> all) {
        AttachedBuffer buffer = current(call);
        all.forEach(buffer::checkLength);
        long room = all.stream().mapToLong(Send::room).sum();
        buffer.reserve(call, room);
        buffer.giveBack(room);
    }

    private static AttachedBuffer current(Call call) {
        AttachedBuffer buffer = attached;
        if (buffer == null) {
            throw new IllegalStateException(
                    "A buffered send needs a buffer: call mpi.attachSendBuffer first" + onThisRank());
        }
        return call.use(buffer);
    }

    private void post(Call call, Send send) {
        checkLength(send);
        long room = send.room();
        reserve(call, room);
        NativeRequest operation;
        try {
            operation = start(call, send);
        } catch (RuntimeException | Error e) {
            giveBack(room);
            throw e;
        }
        // A disconnect must wait for this request, which the program cannot.
        CompletionAction dependent = CommRequests.join(send.comm, operation, operation);
        operation.then(new CompletionAction() {
            @Override
            public void completed(Call completing) {}

            @Override
            public void released(Call completing) {
                synchronized (sends) {
                    sends.remove(operation);
                    used -= room;
                }
                dependent.released(completing);
            }
        });
        synchronized (sends) {
            sends.add(operation);
        }
        operation.reclaim(call);
    }

    private static NativeRequest start(Call call, Send send) {
        Region<?> data = send.data;
        long request = call.alloc(Handles.SIZE);
        MemorySegment copy = call.lastingFrame().copyOf(data);
        // A persistent send outlives its datatype.
        Region<?> sent = data.plain() ? data : Region.of(Buf.bytes(copy.asSlice(0, data.dataSize())));
        long type = LargeCounts.datatype(call, sent);
        try (var _ = TruncationOverrun.permit(data.dataSize())) {
            check(MPI_Isend.call(copy, LargeCounts.count(sent), type, send.peer, send.tag, send.handle, request));
        }
        return NativeRequest.started(call, NativeRequest.Kind.SEND_BUFFERED, request);
    }

    private void checkLength(Send send) {
        if (send.data.dataSize() > longestMessage) {
            throw new MpiException(
                    ErrorClass.BUFFER,
                    "A message of " + send.data.dataSize() + " bytes does not fit a send buffer of " + longestMessage
                            + onThisRank());
        }
    }

    private void reserve(Call call, long room) {
        // A look at a request also moves messages, which may complete one that was looked at before.
        for (int look = 0; !take(room); look++) {
            if (look == 2) {
                throw new MpiException(
                        ErrorClass.BUFFER,
                        "The send buffer of " + longestMessage + " bytes is full, and nothing was sent: flush it, or"
                                + " attach a larger one" + onThisRank());
            }
            onTheirWay().forEach(send -> send.reclaim(call));
        }
    }

    private boolean take(long room) {
        synchronized (sends) {
            boolean fits = room <= capacity - used;
            used += fits ? room : 0;
            return fits;
        }
    }

    private void giveBack(long room) {
        synchronized (sends) {
            used -= room;
        }
    }

    private List<NativeRequest> onTheirWay() {
        synchronized (sends) {
            return List.copyOf(sends);
        }
    }

    @Override
    public void flush() {
        try (Call call = enter()) {
            call.use(this).awaitAll();
        }
    }

    private void awaitAll() {
        List<NativeRequest> waiting = onTheirWay();
        waiting.forEach(OpenRequests::await);
        waiting.forEach(NativeRequest::throwIfFailed);
    }

    @Override
    protected void release(Call call) {
        try {
            awaitAll();
        } finally {
            attached = null;
        }
    }

    @Override
    public String toString() {
        return "The send buffer";
    }
}
