package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.raw.neutral.Prompt;

/**
 * Starts short nonblocking messages without a processor fence, which would make a sender wait until each had reached its
 * peer. They are {@link Prompt} calls, and those on one scope share one hold on its memory.
 */
final class ShortMessageRequests {
    /** A native tool may do anything in a call, and for any time. */
    private static final boolean WRAPPED = RUNTIME.wrapped("MPI_Isend") || RUNTIME.wrapped("MPI_Irecv");

    private ShortMessageRequests() {}

    static boolean apply(Call call, SegmentRegion<?> data) {
        return data.keeper() != 0 && !WRAPPED && RUNTIME.mayBeCritical(call);
    }

    static NativeRequest send(Call call, Communicator comm, SegmentRegion<?> data, int destination, int tag) {
        int peer = comm.destination(destination);
        int label = Tags.toSend(tag);
        long context = comm.handle(call);
        long type = Datatypes.of(data.type());
        Frame frame = call.shareFrame(data);
        int code = Prompt.isend(data.address(), (int) data.count(), type, peer, label, context, call.word());
        return started(call, NativeRequest.Kind.SEND, frame, code);
    }

    static NativeRequest receive(Call call, Communicator comm, SegmentRegion<?> into, int source, int tag) {
        int peer = comm.source(source);
        int label = Tags.toReceive(tag);
        long context = comm.handle(call);
        ReceiveForm form = ReceiveForm.of(comm, source, into);
        long type = form.datatype(call, into);
        Frame frame = call.shareFrame(into);
        int code = Prompt.irecv(form.address(into), (int) form.count(into), type, peer, label, context, call.word());
        return started(call, MessageRequests.receiveFrom(source), frame, code).into(into);
    }

    private static NativeRequest started(Call call, NativeRequest.Kind kind, Frame frame, int code) {
        if (code != 0) {
            call.recycle(frame);
        }
        check(code);
        return NativeRequest.started(call, kind, call.word(), frame);
    }
}
