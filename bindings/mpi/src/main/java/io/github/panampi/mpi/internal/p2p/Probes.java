package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.request.Waits;
import io.github.panampi.raw.neutral.Calls.MPI_Improbe;
import io.github.panampi.raw.neutral.Calls.MPI_Iprobe;
import io.github.panampi.raw.neutral.Calls.MPI_Mprobe;
import io.github.panampi.raw.neutral.Calls.MPI_Probe;
import io.github.panampi.raw.neutral.Handles;
import java.util.Optional;

/** Looks at messages before they are received. */
public final class Probes {
    private Probes() {}

    public static Status await(Communicator comm, int source, int tag) {
        if (Waits.parks()) {
            return ParkedMessages.probe(comm, source, tag, () -> poll(comm, source, tag));
        }
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            check(MPI_Probe.call(comm.source(source), Tags.toReceive(tag), comm.handle(call), status));
            return NativeStatus.read(call, status);
        }
    }

    public static Optional<Status> poll(Communicator comm, int source, int tag) {
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            long found = call.alloc(Integer.BYTES);
            check(MPI_Iprobe.call(comm.source(source), Tags.toReceive(tag), comm.handle(call), found, status));
            return Mem.getInt(found) == 0 ? Optional.empty() : Optional.of(NativeStatus.read(call, status));
        }
    }

    public static MatchedMessage match(Communicator comm, int source, int tag) {
        if (Waits.parks()) {
            return (MatchedMessage) ParkedMessages.probe(comm, source, tag, () -> pollMatch(comm, source, tag));
        }
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            long message = call.alloc(Handles.SIZE);
            check(MPI_Mprobe.call(comm.source(source), Tags.toReceive(tag), comm.handle(call), message, status));
            return new MatchedMessage(comm, Handles.read(message), NativeStatus.read(call, status));
        }
    }

    public static Optional<Message> pollMatch(Communicator comm, int source, int tag) {
        try (Call call = enter()) {
            long status = NativeStatus.alloc(call, 1);
            long message = call.alloc(Handles.SIZE);
            long found = call.alloc(Integer.BYTES);
            check(MPI_Improbe.call(
                    comm.source(source), Tags.toReceive(tag), comm.handle(call), found, message, status));
            return Mem.getInt(found) == 0
                    ? Optional.empty()
                    : Optional.of(new MatchedMessage(comm, Handles.read(message), NativeStatus.read(call, status)));
        }
    }
}
