package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Irecv;
import io.github.panampi.raw.neutral.Calls.MPI_Isend;
import io.github.panampi.raw.neutral.Calls.MPI_Recv;
import io.github.panampi.raw.neutral.Calls.MPI_Send;
import io.github.panampi.raw.neutral.Calls.MPI_Sendrecv;
import io.github.panampi.raw.neutral.Calls.MPI_Sendrecv_replace;
import io.github.panampi.raw.neutral.Handles;

/** Sends and receives. */
final class Messages {
    private Messages() {}

    static void send(Communicator comm, Buf<?> buf, int destination, int tag) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            check(MPI_Send.call(
                    call.in(data),
                    data.count(),
                    Datatypes.of(call, data),
                    comm.destination(destination),
                    Tags.toSend(tag),
                    comm.handle(call)));
        }
    }

    static Status receive(Communicator comm, Buf<?> buf, int source, int tag) {
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            check(MPI_Recv.call(
                    call.out(into),
                    into.count(),
                    Datatypes.of(call, into),
                    comm.source(source),
                    Tags.toReceive(tag),
                    comm.handle(call),
                    status));
            return deliver(call, status);
        }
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
        Buffers.checkApart(data, into);
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            check(MPI_Sendrecv.call(
                    call.in(data),
                    data.count(),
                    Datatypes.of(call, data),
                    comm.destination(destination),
                    Tags.toSend(sendTag),
                    call.out(into),
                    into.count(),
                    Datatypes.of(call, into),
                    comm.source(source),
                    Tags.toReceive(receiveTag),
                    comm.handle(call),
                    status));
            return deliver(call, status);
        }
    }

    static Status replace(Communicator comm, Buf<?> buf, int destination, int sendTag, int source, int receiveTag) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            check(MPI_Sendrecv_replace.call(
                    call.inOut(data),
                    data.count(),
                    Datatypes.of(call, data),
                    comm.destination(destination),
                    Tags.toSend(sendTag),
                    comm.source(source),
                    Tags.toReceive(receiveTag),
                    comm.handle(call),
                    status));
            return deliver(call, status);
        }
    }

    private static Status deliver(Call call, long nativeStatus) {
        Status status = NativeStatus.read(call, nativeStatus);
        call.copyBack(status.bytes());
        return status;
    }

    static Request startSend(Communicator comm, Buf<?> buf, int destination, int tag) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            check(MPI_Isend.call(
                    call.lastingFrame().in(data),
                    data.count(),
                    Datatypes.of(call, data),
                    comm.destination(destination),
                    Tags.toSend(tag),
                    comm.handle(call),
                    request));
            return Operation.started(call, Operation.Kind.SEND, request);
        }
    }

    static Request startReceive(Communicator comm, Buf<?> buf, int source, int tag) {
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            long request = call.alloc(Handles.SIZE);
            check(MPI_Irecv.call(
                    call.lastingFrame().out(into),
                    into.count(),
                    Datatypes.of(call, into),
                    comm.source(source),
                    Tags.toReceive(tag),
                    comm.handle(call),
                    request));
            Operation.Kind kind = source == Comm.PROC_NULL ? Operation.Kind.RECEIVE_NOTHING : Operation.Kind.RECEIVE;
            return Operation.started(call, kind, request);
        }
    }
}
