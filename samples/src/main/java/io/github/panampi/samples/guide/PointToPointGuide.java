package io.github.panampi.samples.guide;

import static io.github.panampi.samples.guide.Guide.expect;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.PartitionedReceive;
import io.github.panampi.mpi.PartitionedSend;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendBuffer;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.Status;

/** The examples of docs/point-to-point.md. */
final class PointToPointGuide {
    private static final int TAG = 0;
    private static final int STEPS = 3;

    private PointToPointGuide() {}

    static void run(Mpi mpi) {
        Comm world = mpi.world();
        int peer = 1 - world.rank();
        blocking(world);
        unknownLength(world, peer);
        buffered(mpi, world, peer);
        batch(world, peer, peer);
        persistent(world, peer, peer);
        if (mpi.supports(Feature.PARTITIONED)) {
            partitioned(world, peer);
        }
    }

    private static void blocking(Comm world) {
        double[] doubles = {world.rank() + 0.5};
        if (world.rank() == 0) world.send(Buf.of(doubles), 1, TAG);
        if (world.rank() == 1) world.recv(Buf.of(doubles), 0, TAG);
        expect(0.5, doubles[0]);
    }

    private static void unknownLength(Comm world, int source) {
        Request first = world.isend(Buf.of(new double[] {1}), source, TAG);
        Request second = world.isend(Buf.of(new double[] {2, 3}), source, TAG);

        double[] values = world.recvArray(Type.DOUBLE, source, TAG);

        Message message = world.mprobe(Comm.ANY_SOURCE, Comm.ANY_TAG);
        int sender = message.status().source();
        double[] theirs = message.recvArray(Type.DOUBLE); // or recv, irecv, recvObject

        Request.awaitAll(first, second);
        expect(new double[] {1}, values);
        expect(source, sender);
        expect(new double[] {2, 3}, theirs);
    }

    private static void buffered(Mpi mpi, Comm world, int peer) {
        Buf<int[]> data = Buf.of(new int[] {world.rank()});
        Buf<int[]> reply = Buf.of(new int[] {-1});
        try (SendBuffer _ = mpi.attachSendBuffer(data.byteSize(), 1)) { // bytes, messages
            world.send(data, peer, TAG, SendMode.BUFFERED);
            world.recv(reply, peer, TAG);
        } // waits until the messages are on their way
        expect(new int[] {peer}, reply.toArray());
    }

    private static void batch(Comm world, int left, int right) {
        Buf<int[]> rightEdge = Buf.of(new int[] {world.rank()});
        Buf<int[]> leftHalo = Buf.of(new int[] {-1});

        Batch halos = world.batch();
        int fromLeft = halos.irecv(leftHalo, left, TAG);
        halos.isend(rightEdge, right, TAG);
        halos.awaitAll(); // and the batch is ready for the next round
        Status status = halos.status(fromLeft);

        expect(left, status.source());
        expect(new int[] {left}, leftHalo.toArray());
    }

    private static void persistent(Comm world, int above, int below) {
        int[] edge = {0};
        int[] halo = {0};
        try (PersistentRequest send = world.sendInit(Buf.of(edge), above, TAG);
                PersistentRequest receive = world.recvInit(Buf.of(halo), below, TAG)) {
            for (int step = 0; step < STEPS; step++) {
                PersistentRequest.startAll(send, receive);
                Request.awaitAll(send, receive);
                edge[0] = halo[0] + 1;
            }
        }
        expect(STEPS, edge[0]);
    }

    private static void partitioned(Comm world, int peer) {
        int[] data = new int[4];
        if (world.rank() == 0) {
            try (PartitionedSend send = world.partitionedSendInit(Buf.of(data), 4, peer, TAG)) {
                send.start();
                for (int partition = 0; partition < 4; partition++) {
                    data[partition] = partition * partition;
                    send.ready(partition); // from any thread, at level MULTIPLE
                }
                send.await();
            }
        } else {
            try (PartitionedReceive receive = world.partitionedRecvInit(Buf.of(data), 2, peer, TAG)) {
                receive.start();
                while (!receive.arrived(0)) {
                    Thread.onSpinWait();
                }
                expect(1, data[1]); // the first half is there
                receive.await();
            }
        }
        expect(new int[] {0, 1, 4, 9}, data);
    }
}
