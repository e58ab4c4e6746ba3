package io.github.panampi.tests.model;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Packer;
import io.github.panampi.mpi.PartitionedSend;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendBuffer;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.Status;
import java.util.List;
import java.util.function.IntFunction;

/** Every rank sends a message and receives one, in one of the ways that there are. */
final class MessageTrial {
    private enum Way {
        SEND_RECV,
        ISEND_RECV,
        SEND_RECV_IN_PLACE,
        ISEND_RECV_IN_PLACE,
        SEND,
        ISEND,
        PERSISTENT,
        BATCH,
        MATCHED,
        MATCHED_NONBLOCKING,
        NEW_ARRAY,
        PARTITIONED,
        PACKED
    }

    private final Trial trial;
    private final Team team;
    private final Comm comm;
    private final Element element;
    private final int tag;
    private final int to;
    private final int from;
    private final SendMode mode;
    private Way way;
    private int count;
    private Memory data;
    private Memory into;

    MessageTrial(Trial trial, Team team) {
        this.trial = trial;
        this.team = team;
        comm = team.comm();
        element = Trial.pick(trial.shared, Element.values());
        tag = trial.shared.nextInt(1000);
        way = Trial.pick(trial.shared, Way.values());
        mode = Trial.pick(trial.shared, SendMode.values());
        count = trial.count(element, 1);
        int shift = trial.shared.nextInt(12);
        int partner = comm.rank() < team.peers().size() ? comm.rank() : Comm.PROC_NULL;
        to = comm.isInter() ? partner : (comm.rank() + shift) % comm.size();
        from = comm.isInter() ? partner : Math.floorMod(comm.rank() - shift, comm.size());
    }

    void run() {
        if (way == Way.PARTITIONED && (comm.isInter() || !trial.mpi.supports(Feature.PARTITIONED))) {
            way = Way.PERSISTENT;
        }
        int partitions = trial.pick(List.of(1, 2, 4));
        int receivedAs = trial.pick(List.of(1, 2, 4));
        boolean partitioned = way == Way.PARTITIONED;
        count = partitioned ? 4 * Math.max(1, count / 4) : count;
        int room = partitioned || way == Way.PACKED || trial.own.nextBoolean()
                ? count
                : count + trial.own.nextInt(count + 9);
        data = trial.memory(element, count, partitioned ? count / partitions : count, Memory.Views.ANY);
        into = way.name().endsWith("IN_PLACE")
                ? data
                : trial.memory(element, room, partitioned ? count / receivedAs : room, Memory.Views.ANY);
        trial.sends(data, 0, trial.data(element, count, team.me(), 0));
        if (from != Comm.PROC_NULL && way != Way.NEW_ARRAY) {
            trial.receives(into, 0, arriving());
        }
        boolean modal = way == Way.SEND || way == Way.ISEND || way == Way.PERSISTENT;
        String operation = way + (modal ? " " + mode : "") + " of " + count + " " + element + " to " + to + " " + team;
        try (SendBuffer _ =
                modal && mode == SendMode.BUFFERED ? trial.mpi.attachSendBuffer(2L * count * element.size, 2) : null) {
            if (way == Way.PERSISTENT) {
                trial.describe(operation);
                rounds(comm.sendInit(data.buf, to, tag, mode), comm.recvInit(into.buf, from, tag), () -> {});
            } else if (partitioned) {
                trial.describe(operation + " in " + partitions + " and " + receivedAs + " partitions");
                PartitionedSend send = comm.partitionedSendInit(data.buf, partitions, to, tag);
                rounds(send, comm.partitionedRecvInit(into.buf, receivedAs, from, tag), () -> {
                    for (int partition : Layouts.shuffled(trial.own, partitions)) {
                        Trial.expect(send.test(), false, "completion before the last partition");
                        send.ready(partition);
                    }
                });
            } else {
                trial.run(operation, () -> expectStatus(transfer()));
            }
        }
    }

    private IntFunction<byte[]> arriving() {
        return trial.data(element, count, team.peers().get(from), 0);
    }

    private void expectStatus(Status status) {
        Trial.expect(
                status,
                from == Comm.PROC_NULL
                        ? new Status(from, Comm.ANY_TAG, 0, false)
                        : new Status(from, tag, (long) count * element.size, false),
                "status");
    }

    private void rounds(PersistentRequest send, PersistentRequest receive, Runnable afterStart) {
        try (send;
                receive) {
            trial.perhapsCloseDatatypes();
            for (int round = 0; round < 2; round++) {
                trial.fill(round);
                receive.start();
                awaitReceivers();
                send.start();
                afterStart.run();
                Request.awaitAll(send, receive);
                expectStatus(receive.await());
                trial.check(round);
            }
        }
    }

    private void awaitReceivers() {
        if (mode == SendMode.READY) {
            comm.barrier();
        }
    }

    private Status transfer() {
        return switch (way) {
            case SEND_RECV -> comm.sendRecv(data.buf, to, tag, into.buf, from, tag);
            case ISEND_RECV -> completed(comm.isendRecv(data.buf, to, tag, into.buf, from, tag));
            case SEND_RECV_IN_PLACE -> comm.sendRecvInPlace(data.buf, to, tag, from, tag);
            case ISEND_RECV_IN_PLACE -> completed(comm.isendRecvInPlace(data.buf, to, tag, from, tag));
            case SEND, ISEND -> afterPosting();
            case BATCH -> inBatch();
            case PACKED -> packed();
            default -> afterSending();
        };
    }

    private Status completed(Request request) {
        trial.perhapsCloseDatatypes();
        return request.await();
    }

    private Status afterPosting() {
        Request receive = comm.irecv(into.buf, from, tag);
        awaitReceivers();
        if (way == Way.ISEND) {
            completed(comm.isend(data.buf, to, tag, mode));
        } else if (mode == SendMode.STANDARD) {
            comm.send(data.buf, to, tag);
        } else {
            comm.send(data.buf, to, tag, mode);
        }
        return completed(receive);
    }

    private Status afterSending() {
        Request send = comm.isend(data.buf, to, tag);
        Status status;
        if (way == Way.MATCHED && trial.own.nextBoolean()) {
            status = comm.recv(into.buf, from, Comm.ANY_TAG);
        } else {
            Message message = comm.mprobe(from, tag);
            status = way == Way.MATCHED
                    ? message.recv(into.buf)
                    : way == Way.NEW_ARRAY ? message.status() : completed(message.irecv(into.buf));
            if (way == Way.NEW_ARRAY) {
                Trial.expect(
                        Memory.packed(element, message.recvArray(element.type)),
                        from == Comm.PROC_NULL ? new byte[0] : arriving().apply(0),
                        "array");
            }
        }
        send.await();
        return status;
    }

    private Status inBatch() {
        try (Batch batch = comm.batch()) {
            int slot = batch.irecv(into.buf, from, tag);
            batch.isend(data.buf, to, tag);
            trial.perhapsCloseDatatypes();
            batch.awaitAll();
            return batch.status(slot);
        }
    }

    private Status packed() {
        boolean portable = trial.shared.nextBoolean();
        Packer packer = portable ? Packer.external32() : Packer.of(comm);
        byte[] bytes = new byte[count * element.size];
        Trial.expect(packer.pack(data.buf, Buf.of(bytes), 0), (long) bytes.length, "position");
        Trial.expect(
                portable ? element.swapped(bytes) : bytes,
                trial.data(element, count, team.me(), 0).apply(0),
                "packed bytes");
        Status status = comm.sendRecvInPlace(Buf.of(bytes), to, tag, from, tag);
        if (from != Comm.PROC_NULL) {
            packer.unpack(Buf.of(bytes), 0, into.buf);
        }
        return status;
    }
}
