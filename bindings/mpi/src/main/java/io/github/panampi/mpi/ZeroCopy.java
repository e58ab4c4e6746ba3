package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.raw.neutral.Pinned;

/** Sends and receives that give the library a Java array in place, for buffers that ask for it. */
final class ZeroCopy {
    private ZeroCopy() {}

    static boolean applies(Call call, Region<?> buffer) {
        return buffer.pinnable() && RUNTIME.mayPin(call);
    }

    static void send(Call call, Communicator comm, Region<?> data, int destination, int tag) {
        check(Pinned.send(
                data.segment(),
                (int) data.count(),
                Datatypes.of(data.type()),
                comm.destination(destination),
                Tags.toSend(tag),
                comm.handle(call)));
    }

    static Status receive(Call call, Communicator comm, Region<?> into, int source, int tag) {
        into.checkWritable();
        long status = NativeStatus.alloc(call, 1);
        check(Pinned.recv(
                into.segment(),
                (int) into.count(),
                Datatypes.of(into.type()),
                comm.source(source),
                Tags.toReceive(tag),
                comm.handle(call),
                status));
        return NativeStatus.read(call, status);
    }
}
