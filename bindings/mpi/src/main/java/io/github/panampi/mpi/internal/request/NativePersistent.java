package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.raw.neutral.Constants.MPI_REQUEST_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.MPI_Request_free;
import io.github.panampi.raw.neutral.Calls.MPI_Start;
import io.github.panampi.raw.neutral.Calls.MPI_Startall;
import io.github.panampi.raw.neutral.Handles;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A native persistent request and its memory. Both are freed once it is closed and no round is in flight. */
public non-sealed class NativePersistent extends Resource implements PersistentRequest, ForwardingRequest {
    /** A message that goes through the send buffer. */
    public interface Buffered {
        /** Sends what the data is now, or throws before anything moves. */
        void run();

        /** Throws unless all of some messages fit the buffer now. */
        void requireRoom(Call call, List<Buffered> all);
    }

    private final NativeRequest round;
    private final Frame frame;
    private long handle;
    private boolean replaced;
    private boolean broken;
    /** What a start sends. It is too much for a {@linkplain TruncationOverrun#permit permit} unless this is one message. */
    private long sentBytes = Long.MAX_VALUE;
    /** The message of a buffered send, whose native request moves nothing and is complete at once. */
    private @Nullable Buffered buffered;

    private @Nullable UnsizedReceive unsized;

    // A thread may close the request while another completes its round, so these two change under the lock.
    private boolean inFlight;
    private boolean released;

    public NativePersistent(Call call, NativeRequest.Kind kind, long request) {
        super(RUNTIME, Release.LOCAL);
        this.round = NativeRequest.idle(kind, this);
        this.handle = Handles.read(request);
        this.frame = call.handOverFrame();
    }

    /** Takes over the inactive request that a call has written to an address, and the call's lasting frame. */
    public static NativePersistent created(Call call, NativeRequest.Kind kind, long request) {
        return new NativePersistent(call, kind, request);
    }

    /** Notes that this is a plain send of so many bytes. */
    public NativePersistent ofMessage(long bytes) {
        sentBytes = bytes;
        return this;
    }

    /** Notes that this is a plain receive, and its arguments if each round is to be handed to {@link LateProbes}. */
    public NativePersistent ofReceive(@Nullable UnsizedReceive arguments) {
        sentBytes = 0;
        unsized = arguments;
        return this;
    }

    /** Makes each start a buffered send. */
    public NativePersistent sending(Buffered message) {
        buffered = message;
        return this;
    }

    @Override
    public NativeRequest operation() {
        checkOpen();
        return round;
    }

    @Override
    public void start() {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            call.use(this).round.claimOpen(call);
            try {
                prepare(cell);
                startPrepared(call, cell);
            } finally {
                round.unclaim(call);
            }
        }
    }

    private void startPrepared(Call call, long cell) {
        if (buffered != null) {
            buffered.run();
        }
        int code;
        try (var _ = TruncationOverrun.permit(sentBytes)) {
            code = MPI_Start.call(cell);
        }
        begin(call, code, cell);
        check(code);
    }

    public static void startAll(NativePersistent[] requests) {
        try (Call call = enter()) {
            long cells = call.alloc((long) requests.length * Handles.SIZE);
            int claimed = 0;
            boolean anyBuffered = false;
            long longest = 0;
            try {
                while (claimed < requests.length) {
                    NativePersistent request = Objects.requireNonNull(requests[claimed], "request");
                    call.use(request).round.claimOpen(call);
                    request.prepare(cells + (long) claimed++ * Handles.SIZE);
                    anyBuffered |= request.buffered != null;
                    longest = Math.max(longest, request.sentBytes);
                }
                if (anyBuffered) {
                    startInTurn(call, requests, cells);
                    return;
                }
                int code;
                try (var _ = TruncationOverrun.permit(longest)) {
                    code = MPI_Startall.call(requests.length, cells);
                }
                for (int i = 0; i < requests.length; i++) {
                    requests[i].begin(call, code, cells + (long) i * Handles.SIZE);
                }
                check(code);
            } finally {
                while (claimed > 0) {
                    requests[--claimed].round.unclaim(call);
                }
            }
        }
    }

    /** Keeps the order between buffered messages and others, and starts none unless all the buffered ones fit. */
    private static void startInTurn(Call call, NativePersistent[] requests, long cells) {
        List<Buffered> all = Stream.of(requests)
                .flatMap(request -> Stream.ofNullable(request.buffered))
                .toList();
        all.getFirst().requireRoom(call, all);
        for (int i = 0; i < requests.length; i++) {
            requests[i].startPrepared(call, cells + (long) i * Handles.SIZE);
        }
    }

    private void prepare(long cell) {
        if (round.active() || round.unreported()) {
            throw new IllegalStateException(
                    "This request is still in flight: await it before the next start" + onThisRank());
        }
        if (broken) {
            throw new IllegalStateException("This request has failed, and cannot be started again" + onThisRank());
        }
        frame.copyIn();
        Handles.write(cell, handle);
    }

    private synchronized void begin(Call call, int code, long cell) {
        // Open MPI replaces the request of a send whose last message is still on its way.
        handle = Handles.read(cell);
        // After a failure nobody can tell what did start, so the handle and the memory stay with the library for good.
        inFlight = true;
        broken = code != 0;
        if (!broken) {
            round.begin(call, handle, frame);
            if (unsized != null) {
                LateProbes.add(unsized, round);
            }
            roundBegan();
        }
    }

    public synchronized boolean released() {
        return released;
    }

    /** Runs under the lock at each start. */
    protected void roundBegan() {}

    /** Returns the handle for a call that is part of a round. Hold the lock. */
    protected final long handleInFlight(Call call) {
        if (!call.use(this).inFlight || broken) {
            throw new IllegalStateException("This request is not in flight: start it first" + onThisRank());
        }
        return handle;
    }

    /** Notes that the native request is inactive, and that another one finishes its round. */
    void roundReplaced() {
        replaced = true;
    }

    /** Notes the end of a round, given what the library left of the handle: Open MPI frees a request that fails. */
    synchronized void roundEnded(Call call, long handleNow, boolean failed) {
        if (!replaced) {
            handle = handleNow;
        }
        replaced = false;
        broken = failed;
        inFlight = false;
        if (released) {
            free(call);
        }
    }

    @Override
    protected void release(Call call) {
        synchronized (this) {
            released = true;
            if (!inFlight) {
                free(call);
                return;
            }
        }
        round.abandon(call);
    }

    private void free(Call call) {
        long cell = Native.handles(call, handle);
        int code = handle == MPI_REQUEST_NULL ? 0 : MPI_Request_free.call(cell);
        round.letGo(call, frame);
        check(code);
    }

    @Override
    public String toString() {
        return "The persistent request";
    }
}
