package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;
import static io.github.panampi.mpi.internal.core.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.codec.CodecCalls;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.Waits;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.MPI_Imrecv;
import io.github.panampi.raw.neutral.Calls.MPI_Mrecv;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;

/** A native message handle, which may be used once. */
public final class MatchedMessage implements Message {
    private final Communicator comm;
    private final long handle;
    private final Status status;
    private final AtomicBoolean taken = new AtomicBoolean();

    MatchedMessage(Communicator comm, long handle, Status status) {
        this.comm = comm;
        this.handle = handle;
        this.status = status;
    }

    @Override
    public Status status() {
        return status;
    }

    @Override
    public Status recv(Buf<?> buf) {
        if (Waits.parks()) {
            return Waits.awaitUninterruptibly(irecv(buf));
        }
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            ReceiveForm form = ReceiveForm.of(status.bytes(), into.dataSize());
            MemorySegment memory = form.memory(call.out(into), into);
            long type = form.datatype(call, into);
            long cell = take(call);
            try (var _ = TruncationOverrun.permit(status.bytes())) {
                check(MPI_Mrecv.call(memory, form.count(into), type, cell, NativeStatus.alloc(call, 1)));
            } catch (IllegalStateException | WrongThreadException segmentRefused) {
                taken.set(false);
                throw segmentRefused;
            }
            TruncationOverrun.checkLength(status.bytes(), into.dataSize());
            call.copyBack(status.bytes());
            return status;
        }
    }

    @Override
    public Request irecv(Buf<?> buf) {
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            ReceiveForm form = ReceiveForm.of(status.bytes(), into.dataSize());
            MemorySegment memory = form.memory(call.lastingFrame().out(into), into);
            long type = form.datatype(call, into);
            try (var _ = TruncationOverrun.permit(status.bytes())) {
                check(MPI_Imrecv.call(memory, form.count(into), type, take(call), request));
            }
            boolean nothing = status.source() == Comm.PROC_NULL;
            NativeRequest.Kind kind = nothing ? NativeRequest.Kind.RECEIVE_NOTHING : NativeRequest.Kind.RECEIVE_MATCHED;
            return CommRequests.addMessage(comm, NativeRequest.started(call, kind, request))
                    .into(into);
        }
    }

    @Override
    public <A> A recvArray(Type<A> type) {
        A array = type.newArray(status.count(type));
        recv(Region.ofArray(type, array));
        return array;
    }

    @Override
    public <T> T recvObject(Codec<T> codec) {
        requireObject(codec);
        return CodecCalls.decode(codec, recvArray(Type.BYTE), status.source());
    }

    /** Does what {@link #recvArrayOrDrop} does, for an object. */
    public <T> T recvObjectOrDrop(Codec<T> codec) {
        requireObject(codec);
        return CodecCalls.decode(codec, recvArrayOrDrop(Type.BYTE), status.source());
    }

    private void requireObject(Codec<?> codec) {
        Objects.requireNonNull(codec, "codec");
        if (status.source() == Comm.PROC_NULL) {
            throw refuse("No object can come from PROC_NULL");
        }
    }

    /**
     * Receives into a new array for a caller who cannot try again. A message that fits no such array, or not the memory
     * that is left, is dropped, so that its sender goes on.
     */
    public <A> A recvArrayOrDrop(Type<A> type) {
        try {
            return recvArray(type);
        } finally {
            if (!taken.get() && RUNTIME.usable()) {
                drop();
            }
        }
    }

    private void drop() {
        try {
            recv(Buf.of(new byte[0]));
        } catch (MpiException _) {
            // It fails as truncated, and that is all that is wanted.
        }
    }

    private long take(Call call) {
        call.use(comm);
        if (taken.getAndSet(true)) {
            throw new IllegalStateException("This message has already been received" + onThisRank());
        }
        return Native.handles(call, handle);
    }
}
