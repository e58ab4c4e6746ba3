package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.List;
import mpi.Count;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import org.junit.jupiter.api.Test;

abstract class MessageCases extends OnTwoRanks {
    private interface Send {
        void run(IntBuffer data) throws MPIException;
    }

    @Test
    void everyModeDeliversInEveryForm() throws MPIException {
        byte[] room = new byte[8 * (4 + MPI.BSEND_OVERHEAD)];
        MPI.attachBuffer(room);
        List<Send> sends = List.of(
                data -> world.send(data, 1, INT, peer, 5),
                data -> world.bSend(data, 1, INT, peer, 5),
                data -> world.sSend(data, 1, INT, peer, 5),
                data -> world.rSend(data, 1, INT, peer, 5),
                data -> world.iSend(data, 1, INT, peer, 5).waitFor(),
                data -> world.ibSend(data, 1, INT, peer, 5).waitFor(),
                data -> world.isSend(data, 1, INT, peer, 5).waitFor(),
                data -> world.irSend(data, 1, INT, peer, 5).waitFor(),
                data -> once(world.sendInit(data, 1, INT, peer, 5)),
                data -> once(world.bSendInit(data, 1, INT, peer, 5)),
                data -> once(world.sSendInit(data, 1, INT, peer, 5)),
                data -> once(world.rSendInit(data, 1, INT, peer, 5)));
        for (int i = 0; i < sends.size(); i++) {
            IntBuffer in = direct(-1);
            Request receive = world.iRecv(in, 1, INT, peer, 5);
            world.barrier();
            sends.get(i).run(direct(2 * i + me));
            receive.waitFor();
            assertThat(in.get(0)).isEqualTo(2 * i + peer);
        }
        assertThat(MPI.detachBuffer()).isSameAs(room);
    }

    @Test
    void smallBufferedSendsNeedNoAttachedBuffer() throws MPIException {
        world.bSend(of(me), 1, INT, peer, 6);
        world.ibSend(direct(5 + me), 1, INT, peer, 6).waitFor();
        int[] in = {-1, -1};
        world.recv(in, 1, INT, peer, 6);
        world.recv(MPI.slice(in, 1), 1, INT, peer, 6);
        assertThat(in).containsExactly(peer, 5 + peer);
        assertError(MPI.ERR_BUFFER, "does not fit", () -> world.bSend(new int[1 << 20], 1 << 20, INT, peer, 6));

        byte[] own = new byte[100];
        MPI.attachBuffer(own);
        assertThat(MPI.detachBuffer()).isSameAs(own);
    }

    @Test
    void aFullBufferRefusesAMessageAndLosesNoLaterOne() throws MPIException {
        int[] data = new int[100_000];
        MPI.attachBuffer(new byte[Integer.BYTES * data.length + MPI.BSEND_OVERHEAD]);
        world.bSend(data, data.length, INT, peer, 7);
        assertError(MPI.ERR_BUFFER, "is full", () -> world.bSend(data, data.length, INT, peer, 7));
        world.barrier();
        int[] later = {me};
        world.sendRecvReplace(later, 1, INT, peer, 8, peer, 8);
        assertThat(later).containsExactly(peer);
        assertThat(world.recv(data, data.length, INT, peer, 7).getCount(INT)).isEqualTo(data.length);
        MPI.detachBuffer();
    }

    private static void once(Prequest request) throws MPIException {
        request.start();
        request.waitFor();
        request.free();
    }

    @Test
    void aStatusDescribesAShortMessage() throws MPIException {
        Request send = world.iSend(direct(7, 8, 9), 3, INT, peer, 20 + me);
        assertThat(world.probe(MPI.ANY_SOURCE, MPI.ANY_TAG).getCount(INT)).isEqualTo(3);
        assertThat(world.iProbe(peer, 20 + peer).getTag()).isEqualTo(20 + peer);
        assertThat(world.iProbe(peer, 99)).isNull();
        int[] in = {-1, -1, -1, -1};
        Status status = world.recv(in, 4, INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        send.waitFor();
        assertThat(in).containsExactly(7, 8, 9, -1);
        assertThat(of(status.getSource(), status.getTag(), status.getError())).containsExactly(peer, 20 + peer, 0);
        assertThat(status.getCount(MPI.LONG)).isEqualTo(MPI.UNDEFINED);
        assertThat(status.getElements(MPI.INT2)).isEqualTo(3);
        assertThat(status.getElements(MPI.LONG)).isEqualTo(MPI.UNDEFINED);

        status.setElements(MPI.DOUBLE_INT, 3);
        assertThat(status.getCount(MPI.BYTE)).isEqualTo(20);
        status.setElementsX(INT, new Count(1L << 33));
        assertThat(status.getElementsX(MPI.SHORT).getCount()).isEqualTo(1L << 34);
        status.setCancelled(true);
        assertThat(status.isCancelled()).isTrue();
    }

    @Test
    void exchangesMayUseOneArrayForBothSides() throws MPIException {
        int[] both = mine();
        assertThat(world.sendRecv(both, 2, INT, peer, 1, both, 2, INT, peer, 1).getSource())
                .isEqualTo(peer);
        assertThat(both).isEqualTo(byRank(of(10, 20, 3, 4), of(1, 2, 30, 40)));
        world.sendRecvReplace(both, 4, INT, peer, 2, peer, 2);
        assertThat(both).isEqualTo(byRank(of(1, 2, 30, 40), of(10, 20, 3, 4)));
    }

    @Test
    void nobodySendsNothing() throws MPIException {
        world.send(new int[0], 5, INT, MPI.PROC_NULL, 0);
        Status status = world.recv(new int[1], 1, INT, MPI.PROC_NULL, 0);
        assertThat(of(status.getSource(), status.getTag(), status.getCount(INT)))
                .containsExactly(MPI.PROC_NULL, MPI.ANY_TAG, 0);
        Message message = new Message();
        message.mProbe(MPI.PROC_NULL, 0, world);
        assertThat(message.isNoProc()).isTrue();
    }

    @Test
    void aMatchedMessageIsReceivedOnce() throws MPIException {
        Request[] sends = {world.iSend(direct(me), 1, INT, peer, 1), world.iSend(direct(5 + me), 1, INT, peer, 2)};
        Message message = new Message();
        assertThat(message.imProbe(peer, 3, world)).isNull();
        assertThat(message.mProbe(peer, 2, world).getTag()).isEqualTo(2);
        IntBuffer in = direct(-1, -1);
        message.mRecv(in, 1, INT);
        assertThat(message.isNull()).isTrue();
        assertThat(message.imProbe(peer, 1, world).getSource()).isEqualTo(peer);
        message.imRecv(MPI.slice(in.duplicate(), 1), 1, INT).waitFor();
        Request.waitAll(sends);
        assertThat(values(in)).containsExactly(5 + peer, peer);
        assertError(MPI.ERR_REQUEST, "mProbe", () -> message.mRecv(in, 1, INT));
    }

    @Test
    void packedDataMeetsAnyType() throws MPIException {
        byte[] packed = new byte[world.packSize(2, INT) + world.packSize(1, MPI.DOUBLE)];
        int middle = world.pack(of(me, 7), 2, INT, packed, 0);
        assertThat(world.pack(new double[] {0.5}, 1, MPI.DOUBLE, packed, middle))
                .isEqualTo(16);
        double[] half = new double[1];
        assertThat(world.unpack(packed, middle, half, 1, MPI.DOUBLE)).isEqualTo(16);
        int[] all = new int[4];
        world.allGather(packed, middle, MPI.PACKED, all, 2, INT);
        assertThat(half).containsExactly(0.5);
        assertThat(all).containsExactly(0, 7, 1, 7);
    }

    @Test
    void errorsHaveOpenMpisClassesOnEveryLibrary() throws MPIException {
        assertError(MPI.ERR_RANK, "no rank 2", () -> world.send(of(1), 1, INT, 2, 0));
        assertError(MPI.ERR_TAG, "tag -5", () -> world.send(of(1), 1, INT, 0, -5));
        assertError(MPI.ERR_ROOT, "no root 7", () -> world.bcast(of(1), 1, INT, 7));
        Request send = world.iSend(direct(1, 2), 2, INT, peer, 0);
        assertError(MPI.ERR_TRUNCATE, "TRUNCATE", () -> world.recv(new int[1], 1, INT, peer, 0));
        send.waitFor();
    }
}
