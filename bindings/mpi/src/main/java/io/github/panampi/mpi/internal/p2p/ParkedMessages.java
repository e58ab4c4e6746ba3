package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.SendRecvRequest;
import io.github.panampi.mpi.internal.request.Waits;
import io.github.panampi.raw.neutral.Calls.PMPI_Iprobe;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** A virtual thread's blocking sends, receives and probes: each is the nonblocking one, and a wait that parks. */
final class ParkedMessages {
    private ParkedMessages() {}

    /** Waits for a send. After an interrupt it goes on in the background. */
    static void send(Request send) {
        try (send) {
            send.await();
        }
    }

    /** Waits for a receive. An interrupt cancels it, unless its message has come. */
    static Status receive(NativeRequest receive) {
        Status status;
        try {
            status = receive.await();
        } catch (CancellationException interrupted) {
            receive.cancel();
            status = Waits.awaitUninterruptibly(receive);
            if (status.cancelled()) {
                throw interrupted;
            }
        }
        if (status.cancelled()) {
            throw new IllegalStateException(
                    "The scope of the buffer was closed while a virtual thread waited for its message" + onThisRank());
        }
        return status;
    }

    /** Waits for both. Once the message has come, an interrupt no longer ends the wait, since that would lose it. */
    static Status exchange(Request both) {
        var operations = ((SendRecvRequest) both).operations();
        try (NativeRequest send = operations.getFirst()) {
            Status status = receive(operations.getLast());
            Waits.awaitUninterruptibly(send);
            return status;
        }
    }

    /** Repeats a probe whenever a message seems to have come, until it finds one. */
    static <T> T probe(Communicator comm, int source, int tag, Supplier<Optional<T>> attempt) {
        Optional<T> found = attempt.get();
        for (; found.isEmpty(); found = attempt.get()) {
            Waits.until(call -> {
                long status = NativeStatus.alloc(call, 1);
                int code = PMPI_Iprobe.call(
                        comm.source(source), Tags.toReceive(tag), comm.handle(call), call.word(), status);
                return code != 0 || Mem.getInt(call.word()) != 0;
            });
        }
        return found.get();
    }
}
