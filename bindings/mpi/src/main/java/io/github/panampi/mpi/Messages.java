package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Recv;
import io.github.panampi.raw.neutral.Calls.MPI_Rsend;
import io.github.panampi.raw.neutral.Calls.MPI_Send;
import io.github.panampi.raw.neutral.Calls.MPI_Sendrecv;
import io.github.panampi.raw.neutral.Calls.MPI_Sendrecv_replace;
import io.github.panampi.raw.neutral.Calls.MPI_Ssend;
import java.lang.foreign.MemorySegment;

/** Blocking sends and receives. */
final class Messages {
    private Messages() {}

    static void send(Communicator comm, Buf<?> buf, int destination, int tag) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            if (ZeroCopy.applies(call, data)) {
                ZeroCopy.send(call, comm, data, destination, tag);
                return;
            }
            check(MPI_Send.call(
                    call.in(data),
                    LargeCounts.count(data),
                    LargeCounts.datatype(call, data),
                    comm.destination(destination),
                    Tags.toSend(tag),
                    comm.handle(call)));
        }
    }

    static void send(Communicator comm, Buf<?> buf, int destination, int tag, SendMode mode) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            if (mode == SendMode.BUFFERED) {
                AttachedBuffer.Send.of(call, comm, data, destination, tag).run();
                return;
            }
            MemorySegment memory = call.in(data);
            long count = LargeCounts.count(data);
            long type = LargeCounts.datatype(call, data);
            int peer = comm.destination(destination);
            int label = Tags.toSend(tag);
            long context = comm.handle(call);
            check(
                    switch (mode) {
                        case STANDARD, BUFFERED -> MPI_Send.call(memory, count, type, peer, label, context);
                        case SYNCHRONOUS -> MPI_Ssend.call(memory, count, type, peer, label, context);
                        case READY -> MPI_Rsend.call(memory, count, type, peer, label, context);
                    });
        }
    }

    static Status receive(Communicator comm, Buf<?> buf, int source, int tag) {
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            if (ZeroCopy.applies(call, into)) {
                return ZeroCopy.receive(call, comm, into, source, tag);
            }
            long status = NativeStatus.alloc(call, 1);
            check(MPI_Recv.call(
                    call.out(into),
                    LargeCounts.count(into),
                    LargeCounts.datatype(call, into),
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
                    LargeCounts.count(data),
                    LargeCounts.datatype(call, data),
                    comm.destination(destination),
                    Tags.toSend(sendTag),
                    call.out(into),
                    LargeCounts.count(into),
                    LargeCounts.datatype(call, into),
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
                    LargeCounts.count(data),
                    LargeCounts.datatype(call, data),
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
}
