package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.mpi.Native.onThisRank;
import static io.github.panampi.mpi.Native.refuse;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.raw.neutral.Calls.MPI_Imrecv;
import io.github.panampi.raw.neutral.Calls.MPI_Mrecv;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;

/** A native message handle, which may be used once. */
final class Matched implements Message {
    private final Communicator comm;
    private final long handle;
    private final Status status;
    private final AtomicBoolean taken = new AtomicBoolean();

    Matched(Communicator comm, long handle, Status status) {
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
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            MemorySegment memory = call.out(into);
            long type = LargeCounts.datatype(call, into);
            long cell = take(call);
            try {
                check(MPI_Mrecv.call(memory, LargeCounts.count(into), type, cell, NativeStatus.alloc(call, 1)));
            } catch (IllegalStateException | WrongThreadException segmentRefused) {
                taken.set(false);
                throw segmentRefused;
            }
            call.copyBack(status.bytes());
            return status;
        }
    }

    @Override
    public Request irecv(Buf<?> buf) {
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            MemorySegment memory = call.lastingFrame().out(into);
            long type = LargeCounts.datatype(call, into);
            check(MPI_Imrecv.call(memory, LargeCounts.count(into), type, take(call), request));
            boolean nothing = status.source() == Comm.PROC_NULL;
            return Operation.started(
                    call, nothing ? Operation.Kind.RECEIVE_NOTHING : Operation.Kind.RECEIVE_MATCHED, request);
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
        Objects.requireNonNull(codec, "codec");
        if (status.source() == Comm.PROC_NULL) {
            throw refuse("No object can come from PROC_NULL");
        }
        return Coding.decode(codec, recvArray(Type.BYTE), status.source());
    }

    /** Receives into a new array for a caller who cannot try again, so a misfit is dropped and its sender goes on. */
    <A> A recvArrayOrDrop(Type<A> type) {
        try {
            return recvArray(type);
        } catch (IllegalArgumentException misfit) {
            try (Scope scope = RUNTIME.newScope()) {
                recv(scope.allocate(Type.BYTE, status.bytes()));
            }
            throw misfit;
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
