package io.github.panampi.mpi.pool;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Status;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;

/** Rank 0's side of the messages: gives each idle worker a task, and takes the replies. */
final class Dispatcher {
    private final Comm comm;
    private final Wire wire;
    private final Submissions pool;
    private final Queue<Integer> idle = new ArrayDeque<>();
    private final Map<Integer, Submissions.Entry> running = new HashMap<>();

    Dispatcher(Comm comm, Wire wire, Submissions pool) {
        this.comm = comm;
        this.wire = wire;
        this.pool = pool;
        IntStream.range(1, comm.size()).forEach(idle::add);
    }

    void run() {
        Backoff backoff = new Backoff();
        while (!pool.isOver()) {
            if (handOut() || collect()) {
                backoff = new Backoff();
            } else {
                // A submission, or the end of the pool, cuts either sleep short.
                pool.awaitChange(running.isEmpty() ? Long.MAX_VALUE : backoff.nanos());
            }
        }
        idle.forEach(worker -> comm.send(Buf.of(new byte[0]), worker, Wire.STOP));
    }

    private boolean handOut() {
        Submissions.Entry next = idle.isEmpty() && comm.size() > 1 ? null : pool.take();
        if (next == null) {
            return false;
        }
        if (comm.size() == 1) {
            pool.settle(next, wire.perform(next.bytes, 0));
        } else {
            int worker = idle.remove();
            running.put(worker, next);
            comm.send(Buf.of(next.bytes), worker, Wire.TASK);
        }
        return true;
    }

    private boolean collect() {
        Optional<Message> message = comm.improbe(Comm.ANY_SOURCE, Comm.ANY_TAG);
        if (message.isPresent()) {
            Status status = message.get().status();
            Wire.Reply reply =
                    new Wire.Reply(status.source(), status.tag(), message.get().recvArray(Type.BYTE));
            idle.add(status.source());
            pool.settle(Objects.requireNonNull(running.remove(status.source())), reply);
        }
        return message.isPresent();
    }
}
