package io.github.panampi.mpi.pool;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Message;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** What every rank but the first does: one task after another, until it is told to stop. */
final class Worker {
    private Worker() {}

    static void serve(Comm comm, Wire wire) {
        while (true) {
            Message message = next(comm);
            byte[] task = message.recvArray(Type.BYTE);
            if (message.status().tag() == Wire.STOP) {
                return;
            }
            Wire.Reply reply = wire.perform(task);
            comm.send(Buf.of(reply.bytes()), 0, reply.tag());
        }
    }

    private static Message next(Comm comm) {
        Backoff backoff = new Backoff();
        while (true) {
            Optional<Message> message = comm.improbe(0, Comm.ANY_TAG);
            if (message.isPresent()) {
                return message.get();
            }
            LockSupport.parkNanos(backoff.nanos());
        }
    }
}
