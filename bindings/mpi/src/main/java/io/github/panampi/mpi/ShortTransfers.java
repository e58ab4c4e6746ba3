package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.raw.neutral.Prompt;

/**
 * Starts short nonblocking messages without a processor fence, which would make a sender wait until each had reached its
 * peer. They are {@link Prompt} calls, and those on one scope share one hold on its memory.
 */
final class ShortTransfers {
    /** A native tool may do anything in a call, and for any time. */
    private static final boolean WRAPPED = RUNTIME.wrapped("MPI_Isend") || RUNTIME.wrapped("MPI_Irecv");

    private ShortTransfers() {}

    static boolean apply(Call call, SegmentRegion<?> data) {
        return data.keeper() != 0 && !WRAPPED && RUNTIME.mayPin(call);
    }

    static Operation send(Call call, Communicator comm, SegmentRegion<?> data, int destination, int tag) {
        int peer = comm.destination(destination);
        int label = Tags.toSend(tag);
        long context = comm.handle(call);
        long type = Datatypes.of(data.type());
        Frame frame = call.shareFrame(data);
        int code = Prompt.isend(data.address(), (int) data.count(), type, peer, label, context, call.word());
        return started(call, Operation.Kind.SEND, frame, code);
    }

    static Operation receive(Call call, Communicator comm, SegmentRegion<?> into, int source, int tag) {
        int peer = comm.source(source);
        int label = Tags.toReceive(tag);
        long context = comm.handle(call);
        ReceiveForm form = ReceiveForm.of(comm, source, into);
        long type = form.datatype(call, into);
        Frame frame = call.shareFrame(into);
        int code = Prompt.irecv(form.address(into), (int) form.count(into), type, peer, label, context, call.word());
        return started(call, Transfers.receiveFrom(source), frame, code).into(into);
    }

    private static Operation started(Call call, Operation.Kind kind, Frame frame, int code) {
        if (code != 0) {
            call.recycle(frame);
        }
        check(code);
        return Operation.started(call, kind, call.word(), frame);
    }
}
