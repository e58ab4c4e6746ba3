package io.github.panampi.mpi.pool;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Status;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.SequencedSet;
import java.util.stream.IntStream;

/** Rank 0's side of the messages: gives each idle worker a task, and takes the replies. */
final class Dispatcher {
    private final Comm comm;
    private final Submissions pool;
    private final SequencedSet<Integer> idle = new LinkedHashSet<>();
    /** For each busy worker, the task that it runs, and then those that it must run before any other. */
    private final Map<Integer, Queue<Submissions.Entry>> busy = new HashMap<>();

    Dispatcher(Comm comm, Submissions pool) {
        this.comm = comm;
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
                pool.awaitChange(busy.isEmpty() ? Long.MAX_VALUE : backoff.nanos());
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
            pool.settle(next, pool.wire.perform(next.takeBytes()));
        } else {
            int worker = next.worker == Submissions.ANY_WORKER ? idle.getFirst() : next.worker;
            busy.computeIfAbsent(worker, _ -> new ArrayDeque<>()).add(next);
            if (idle.remove(worker)) {
                send(next, worker);
            }
        }
        return true;
    }

    private void send(Submissions.Entry task, int worker) {
        comm.send(Buf.of(task.takeBytes()), worker, Wire.TASK);
    }

    private boolean collect() {
        Optional<Message> message = comm.improbe(Comm.ANY_SOURCE, Comm.ANY_TAG);
        if (message.isPresent()) {
            Status status = message.get().status();
            int worker = status.source();
            Queue<Submissions.Entry> tasks = Objects.requireNonNull(busy.get(worker));
            pool.settle(
                    tasks.remove(),
                    new Wire.Reply(worker, status.tag(), message.get().recvArray(Type.BYTE)));
            if (tasks.isEmpty()) {
                busy.remove(worker);
                idle.add(worker);
            } else {
                send(tasks.element(), worker);
            }
        }
        return message.isPresent();
    }
}
