package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.vendor.TruncationOverrun.permit;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.LargeCounts;
import io.github.panampi.mpi.internal.datatype.StructTypes;
import io.github.panampi.mpi.internal.request.LateProbes;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.Waits;
import io.github.panampi.mpi.internal.vendor.ProbeFirst;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.MPI_Recv;
import io.github.panampi.raw.neutral.Calls.MPI_Rsend;
import io.github.panampi.raw.neutral.Calls.MPI_Send;
import io.github.panampi.raw.neutral.Calls.MPI_Sendrecv;
import io.github.panampi.raw.neutral.Calls.MPI_Sendrecv_replace;
import io.github.panampi.raw.neutral.Calls.MPI_Ssend;
import io.github.panampi.raw.neutral.Calls.PMPI_Isend;
import io.github.panampi.raw.neutral.Calls.PMPI_Wait;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.MemorySegment;

/** Blocking sends and receives. */
public final class BlockingMessages {
    private BlockingMessages() {}

    public static void send(Communicator comm, Buf<?> buf, int destination, int tag, SendMode mode) {
        if (Waits.parks()) {
            ParkedMessages.send(MessageRequests.send(comm, buf, destination, tag, mode));
            return;
        }
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            if (mode == SendMode.BUFFERED) {
                AttachedBuffer.Send.of(call, comm, data, destination, tag).run();
                return;
            }
            MemorySegment memory = outgoing(call, data, destination);
            long count = LargeCounts.count(data);
            long type = LargeCounts.datatype(call, data);
            int peer = comm.destination(destination);
            int label = Tags.toSend(tag);
            long context = comm.handle(call);
            ProbeFirst.sending(data.dataSize());
            if (mode == SendMode.STANDARD
                    && LateProbes.any()
                    && data.dataSize() > TruncationOverrun.SHORT
                    && outlastsOneCall(memory)) {
                long request = call.alloc(Handles.SIZE);
                long status = NativeStatus.alloc(call, 1);
                try (var _ = permit(directBytes(call, data))) {
                    check(PMPI_Isend.call(memory, count, type, peer, label, context, request));
                }
                try {
                    LateProbes.probeUntil(
                            call, inside -> NativeRequest.finished(inside, Handles.read(request), status));
                } finally {
                    check(PMPI_Wait.call(request, status));
                }
                return;
            }
            try (var _ = permit(directBytes(call, data))) {
                check(
                        switch (mode) {
                            case STANDARD, BUFFERED -> MPI_Send.call(memory, count, type, peer, label, context);
                            case SYNCHRONOUS -> MPI_Ssend.call(memory, count, type, peer, label, context);
                            case READY -> MPI_Rsend.call(memory, count, type, peer, label, context);
                        });
            }
        }
    }

    /** The linker keeps an arena of the program's open for only one native call. */
    private static boolean outlastsOneCall(MemorySegment memory) {
        return memory.scope().equals(Mem.ALL.scope());
    }

    /** Open MPI itself copies data that it has had to pack, which is quicker than to have it fetched from this cache. */
    private static long directBytes(Call call, Region<?> data) {
        return (data.plain() && data.type().isPrimitive()) || !call.hasCopies() ? data.dataSize() : 0;
    }

    private static MemorySegment outgoing(Call call, Region<?> data, int destination) {
        return destination == Comm.PROC_NULL ? call.unread(data) : call.in(data);
    }

    static Status receive(Communicator comm, Buf<?> buf, int source, int tag) {
        if (Waits.parks()) {
            return ParkedMessages.receive(MessageRequests.receive(comm, buf, source, tag));
        }
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            return receive(call, comm, call.out(into), into, source, Tags.toReceive(tag));
        }
    }

    private static Status receive(
            Call call, Communicator comm, MemorySegment memory, Region<?> into, int source, int label) {
        long _ = LargeCounts.datatype(call, into); // A view of a closed datatype is refused before any wait.
        int peer = comm.source(source);
        long context = comm.handle(call);
        int found = ProbeFirst.pays(memory, into, peer)
                ? ProbeFirst.await(call, into, peer, label, context)
                : ProbeFirst.UNKNOWN;
        boolean fits = found != ProbeFirst.UNKNOWN;
        ReceiveForm form = fits ? ReceiveForm.PLAIN : ReceiveForm.of(comm, source, into);
        MemorySegment target = form.memory(memory, into);
        long count = form.count(into);
        long type = form.datatype(call, into);
        long status = NativeStatus.alloc(call, 1);
        try (var _ = permit(fits ? into.dataSize() : 0)) {
            check(MPI_Recv.call(target, count, type, fits ? found : peer, label, context, status));
        }
        return deliver(call, status, into);
    }

    static Status exchange(
            Communicator comm,
            Buf<?> sendBuf,
            int destination,
            int sendTag,
            Buf<?> receiveBuf,
            int source,
            int receiveTag) {
        Region<?> data = Region.of(sendBuf);
        Region<?> into = Region.of(receiveBuf);
        if (Waits.parks()) {
            return ParkedMessages.exchange(
                    MessageRequests.exchange(comm, data, destination, sendTag, into, source, receiveTag));
        }
        Buffers.checkApart(data, into);
        try (Call call = enter()) {
            return exchange(
                    call,
                    comm,
                    outgoing(call, data, destination),
                    data,
                    destination,
                    sendTag,
                    call.out(into),
                    into,
                    source,
                    receiveTag);
        }
    }

    private static Status exchange(
            Call call,
            Communicator comm,
            MemorySegment outgoing,
            Region<?> data,
            int destination,
            int sendTag,
            MemorySegment incoming,
            Region<?> into,
            int source,
            int receiveTag) {
        long count = LargeCounts.count(data);
        long type = LargeCounts.datatype(call, data);
        int to = comm.destination(destination);
        int sendLabel = Tags.toSend(sendTag);
        int from = comm.source(source);
        int receiveLabel = Tags.toReceive(receiveTag);
        long context = comm.handle(call);
        long status = NativeStatus.alloc(call, 1);
        if (ProbeFirst.pays(incoming, into, from) && outlastsOneCall(outgoing)) {
            long _ = LargeCounts.datatype(call, into); // A view of a closed datatype is refused before the send.
            long request = call.alloc(Handles.SIZE);
            try (var _ = permit(directBytes(call, data))) {
                check(PMPI_Isend.call(outgoing, count, type, to, sendLabel, context, request));
            }
            try {
                return receive(call, comm, incoming, into, source, receiveLabel);
            } finally {
                check(PMPI_Wait.call(request, status));
            }
        }
        ReceiveForm form = ReceiveForm.of(comm, source, into);
        try (var _ = permit(directBytes(call, data))) {
            check(MPI_Sendrecv.call(
                    outgoing,
                    count,
                    type,
                    to,
                    sendLabel,
                    form.memory(incoming, into),
                    form.count(into),
                    form.datatype(call, into),
                    from,
                    receiveLabel,
                    context,
                    status));
        }
        return deliver(call, status, into);
    }

    public static Status replace(
            Communicator comm, Buf<?> buf, int destination, int sendTag, int source, int receiveTag) {
        Region<?> data = Region.of(buf);
        if (Waits.parks()) {
            return ParkedMessages.exchange(
                    MessageRequests.exchange(comm, null, destination, sendTag, data, source, receiveTag));
        }
        try (Call call = enter()) {
            MemorySegment memory = call.inOut(data);
            if (ReceiveForm.of(comm, source, data) == ReceiveForm.BOUNDED || StructTypes.needed(data)) {
                // The library's own function has one datatype for both ways.
                data.requireHost("On this library, an exchange in place");
                MemorySegment copy = call.temporary(data.dataSize());
                MemorySegment.copy(memory, 0, copy, 0, data.dataSize());
                return exchange(call, comm, copy, data, destination, sendTag, memory, data, source, receiveTag);
            }
            long status = NativeStatus.alloc(call, 1);
            check(MPI_Sendrecv_replace.call(
                    memory,
                    LargeCounts.count(data),
                    LargeCounts.datatype(call, data),
                    comm.destination(destination),
                    Tags.toSend(sendTag),
                    comm.source(source),
                    Tags.toReceive(receiveTag),
                    comm.handle(call),
                    status));
            return deliver(call, status, data);
        }
    }

    private static Status deliver(Call call, long nativeStatus, Region<?> into) {
        Status status = NativeStatus.read(call, nativeStatus);
        TruncationOverrun.checkLength(status.bytes(), into.dataSize());
        ProbeFirst.received(status.bytes(), into.dataSize());
        call.copyBack(status.bytes());
        return status;
    }
}
