package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Packer;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Buffers;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.LargeCounts;
import io.github.panampi.mpi.internal.request.LateProbes;
import io.github.panampi.mpi.internal.request.NativePersistent;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.SendRecvRequest;
import io.github.panampi.mpi.internal.request.UnsizedReceive;
import io.github.panampi.mpi.internal.vendor.ProbeFirst;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.MPI_Irecv;
import io.github.panampi.raw.neutral.Calls.MPI_Irsend;
import io.github.panampi.raw.neutral.Calls.MPI_Isend;
import io.github.panampi.raw.neutral.Calls.MPI_Issend;
import io.github.panampi.raw.neutral.Calls.MPI_Recv_init;
import io.github.panampi.raw.neutral.Calls.MPI_Rsend_init;
import io.github.panampi.raw.neutral.Calls.MPI_Send_init;
import io.github.panampi.raw.neutral.Calls.MPI_Ssend_init;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Prompt;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Sends and receives that outlive their call: nonblocking and persistent ones. */
public final class MessageRequests {
    /** A native tool may do anything in a call, and for any time. */
    static final boolean WRAPPED = RUNTIME.wrapped("MPI_Isend") || RUNTIME.wrapped("MPI_Irecv");

    private MessageRequests() {}

    /** Tells whether a message may be started by a {@link Prompt} call. A copy from a GPU may wait for its kernels. */
    static boolean mayBePrompt(Call call, Region<?> buffer) {
        return buffer.dataSize() <= TruncationOverrun.SHORT
                && !WRAPPED
                && !buffer.onDevice()
                && RUNTIME.mayBeCritical(call);
    }

    public static NativeRequest send(Communicator comm, Buf<?> buf, int destination, int tag, SendMode mode) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            if (mode == SendMode.STANDARD && mayBePrompt(call, data)) {
                return sendPromptly(call, comm, data, destination, tag);
            }
            if (mode == SendMode.BUFFERED) {
                AttachedBuffer.Send.of(call, comm, data, destination, tag).run();
                return NativeRequest.ofNothing(call);
            }
            MemorySegment memory = call.lastingFrame().in(data);
            long count = LargeCounts.count(data);
            long type = LargeCounts.datatype(call, data);
            int peer = comm.destination(destination);
            int label = Tags.toSend(tag);
            long context = comm.handle(call);
            long request = call.alloc(Handles.SIZE);
            ProbeFirst.sending(data.dataSize());
            try (var _ = TruncationOverrun.permit(data.dataSize())) {
                check(
                        switch (mode) {
                            case STANDARD, BUFFERED ->
                                MPI_Isend.call(memory, count, type, peer, label, context, request);
                            case SYNCHRONOUS -> MPI_Issend.call(memory, count, type, peer, label, context, request);
                            case READY -> MPI_Irsend.call(memory, count, type, peer, label, context, request);
                        });
            }
            return started(call, comm, NativeRequest.Kind.SEND, request);
        }
    }

    /**
     * The library has nearly always finished a short send when the call returns. Its request then needs no memory, so a scope
     * is at first only borrowed: holding one takes a fence, which would wait until the last message had reached its peer.
     */
    private static NativeRequest sendPromptly(Call call, Communicator comm, Region<?> data, int destination, int tag) {
        MemorySegment borrowed = data.lasting() ? call.in(data) : null;
        boolean onLoan = borrowed != null && borrowed.scope().equals(Mem.ALL.scope());
        MemorySegment memory =
                borrowed != null && onLoan ? borrowed : call.lastingFrame().in(data);
        long request = call.alloc(Handles.SIZE);
        check(Prompt.isend(
                memory.address(),
                (int) LargeCounts.count(data),
                LargeCounts.datatype(call, data),
                comm.destination(destination),
                Tags.toSend(tag),
                comm.handle(call),
                request));
        check(Prompt.test(request, call.word(), NativeStatus.alloc(call, 1)));
        if (Mem.getInt(call.word()) != 0) {
            return NativeRequest.sent();
        }
        if (onLoan) {
            call.lastingFrame().in(data);
        }
        return started(call, comm, NativeRequest.Kind.SEND, request);
    }

    private static NativeRequest started(Call call, Communicator comm, NativeRequest.Kind kind, long request) {
        return CommRequests.addMessage(comm, NativeRequest.started(call, kind, request));
    }

    public static NativeRequest receive(Communicator comm, Buf<?> buf, int source, int tag) {
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            UnsizedReceive unsized = post(call, comm, call.lastingFrame(), into, source, tag, request);
            NativeRequest receive =
                    started(call, comm, receiveFrom(source), request).into(into);
            if (unsized != null) {
                LateProbes.add(unsized, receive);
            }
            return receive;
        }
    }

    /**
     * Starts a receive whose memory a frame keeps, and writes its native request to an address.
     *
     * @return what the caller may hand to {@link LateProbes#add}, if anything
     */
    static @Nullable UnsizedReceive post(
            Call call, Communicator comm, Frame frame, Region<?> into, int source, int tag, long request) {
        MemorySegment zone = zoneFor(frame, into);
        if (zone == null) {
            return post(call, comm, frame.out(into), into, source, tag, request);
        }
        long type = ReceiveForm.PLAIN.datatype(call, into);
        int peer = comm.source(source);
        int label = Tags.toReceive(tag);
        long context = comm.handle(call);
        try (var _ = TruncationOverrun.permit(into.dataSize())) {
            check(MPI_Irecv.call(zone, ReceiveForm.PLAIN.count(into), type, peer, label, context, request));
        }
        LateProbes.started(context, peer, label);
        return null;
    }

    /** Does the same with a buffer's lasting memory. */
    static @Nullable UnsizedReceive post(
            Call call, Communicator comm, MemorySegment memory, Region<?> into, int source, int tag, long request) {
        int peer = comm.source(source);
        int label = Tags.toReceive(tag);
        long context = comm.handle(call);
        if (mayBePrompt(call, into)) {
            ReceiveForm form = ReceiveForm.of(comm, source, into);
            long address = form.memory(memory, into).address();
            check(Prompt.irecv(
                    address, (int) form.count(into), form.datatype(call, into), peer, label, context, request));
            LateProbes.started(context, peer, label);
            return null;
        }
        int found = ProbeFirst.UNKNOWN;
        UnsizedReceive unsized = unsized(call, comm, memory, into, peer, label);
        if (unsized == null ? ProbeFirst.pays(memory, into, peer) : !ProbeFirst.startsAnExchange()) {
            found = ProbeFirst.poll(call, into, peer, label, context);
            LateProbes.numbered(context, ProbeFirst.PROBES_IN_A_POLL);
        }
        boolean fits = found != ProbeFirst.UNKNOWN;
        ReceiveForm form = fits ? ReceiveForm.PLAIN : ReceiveForm.of(comm, source, into);
        long type = form.datatype(call, into);
        try (var _ = TruncationOverrun.permit(fits ? into.dataSize() : 0)) {
            check(MPI_Irecv.call(
                    form.memory(memory, into), form.count(into), type, fits ? found : peer, label, context, request));
        }
        if (fits) {
            LateProbes.numbered(context, 1);
            return null;
        }
        if (unsized == null) {
            LateProbes.started(context, peer, label);
        }
        return unsized;
    }

    /** A copy that can bear an overrun lets Open MPI fetch a message whose length is not known yet. */
    private static @Nullable MemorySegment zoneFor(Frame frame, Region<?> into) {
        return TruncationOverrun.directTransfers() && into.dataSize() > TruncationOverrun.SHORT
                ? frame.outInZone(into)
                : null;
    }

    /** Returns the arguments of a receive that is worth starting again once its message is known, or null for any other. */
    private static @Nullable UnsizedReceive unsized(
            Call call, Communicator comm, MemorySegment memory, Region<?> into, int peer, int label) {
        if (!ProbeFirst.pays(memory, into, peer) || !LateProbes.suits(into.dataSize())) {
            return null;
        }
        int count = (int) ReceiveForm.PLAIN.count(into);
        long type = ReceiveForm.PLAIN.datatype(call, into);
        return new UnsizedReceive(comm, comm.handle(call), memory.address(), count, type, into.dataSize(), peer, label);
    }

    /** Sends from {@code sendBuf}, or if that is null from a copy of what {@code receiveBuf} holds now. */
    public static Request exchange(
            Communicator comm,
            @Nullable Buf<?> sendBuf,
            int destination,
            int sendTag,
            Buf<?> receiveBuf,
            int source,
            int receiveTag) {
        Region<?> into = Region.of(receiveBuf);
        if (sendBuf != null) {
            Buffers.checkApart(Region.of(sendBuf), into);
        }
        try (Call call = enter()) {
            // Everything about the send is checked before the receive starts, so that a refusal starts neither.
            Region<?> data = sendBuf == null ? Region.of(snapshot(call, comm, into)) : Region.of(sendBuf);
            MemorySegment memory = call.lastingFrame().in(data);
            long type = LargeCounts.datatype(call, data);
            int peer = comm.destination(destination);
            int label = Tags.toSend(sendTag);
            long request = call.alloc(Handles.SIZE);
            NativeRequest receive = receive(comm, into, source, receiveTag);
            ProbeFirst.sending(data.dataSize());
            int code;
            try (var _ = TruncationOverrun.permit(data.dataSize())) {
                code = MPI_Isend.call(memory, LargeCounts.count(data), type, peer, label, comm.handle(call), request);
            }
            if (code != 0) {
                receive.close();
            }
            check(code);
            return new SendRecvRequest(started(call, comm, NativeRequest.Kind.SEND, request), receive);
        }
    }

    /** Packs a buffer into the lasting frame, which is right for a datatype with gaps too. */
    private static Buf<?> snapshot(Call call, Communicator comm, Region<?> data) {
        data.requireHost("A nonblocking exchange in place");
        Buf<byte[]> copy =
                Buf.bytes(call.lastingFrame().temporary(data.dataSize()).asSlice(0, data.dataSize()));
        Packer.of(comm).pack(data, copy, 0);
        return copy;
    }

    public static PersistentRequest sendInit(Communicator comm, Buf<?> buf, int destination, int tag, SendMode mode) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            if (mode == SendMode.BUFFERED) {
                return bufferedInit(call, AttachedBuffer.Send.of(call, comm, data, destination, tag));
            }
            MemorySegment memory = call.lastingFrame().in(data);
            long count = LargeCounts.count(data);
            long type = LargeCounts.datatype(call, data);
            int peer = comm.destination(destination);
            int label = Tags.toSend(tag);
            long context = comm.handle(call);
            long request = call.alloc(Handles.SIZE);
            check(
                    switch (mode) {
                        case STANDARD, BUFFERED ->
                            MPI_Send_init.call(memory, count, type, peer, label, context, request);
                        case SYNCHRONOUS -> MPI_Ssend_init.call(memory, count, type, peer, label, context, request);
                        case READY -> MPI_Rsend_init.call(memory, count, type, peer, label, context, request);
                    });
            return CommRequests.addMessage(comm, NativePersistent.created(call, NativeRequest.Kind.SEND, request))
                    .ofMessage(data.dataSize());
        }
    }

    private static PersistentRequest bufferedInit(Call call, AttachedBuffer.Send message) {
        long request = call.alloc(Handles.SIZE);
        check(MPI_Send_init.call(MemorySegment.NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, message.handle(), request));
        return CommRequests.add(
                message.comm(),
                NativePersistent.created(call, NativeRequest.Kind.SEND, request).sending(message));
    }

    public static PersistentRequest receiveInit(Communicator comm, Buf<?> buf, int source, int tag) {
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            MemorySegment zone = zoneFor(call.lastingFrame(), into);
            ReceiveForm form = zone == null ? ReceiveForm.of(comm, source, into) : ReceiveForm.PLAIN;
            MemorySegment memory = zone == null ? call.lastingFrame().out(into) : zone;
            long type = form.datatype(call, into);
            int peer = comm.source(source);
            int label = Tags.toReceive(tag);
            check(MPI_Recv_init.call(
                    form.memory(memory, into), form.count(into), type, peer, label, comm.handle(call), request));
            NativePersistent receive = NativePersistent.created(call, receiveFrom(source), request)
                    .ofReceive(zone == null ? unsized(call, comm, memory, into, peer, label) : null);
            receive.operation().into(into);
            return receive;
        }
    }

    static NativeRequest.Kind receiveFrom(int source) {
        return source == Comm.PROC_NULL ? NativeRequest.Kind.RECEIVE_NOTHING : NativeRequest.Kind.RECEIVE;
    }
}
