package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import mpi.Freeable;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import org.junit.jupiter.api.Test;

abstract class RequestCases extends OnTwoRanks {
    private final IntBuffer in = direct(-1);

    /** Returns a null request, and a receive from this rank itself that only {@link #deliver} can complete. */
    private Request[] pending() throws MPIException {
        return new Request[] {MPI.REQUEST_NULL, world.iRecv(in, 1, INT, me, 3)};
    }

    private Request[] arrived() throws MPIException {
        Request[] requests = pending();
        deliver(9);
        return requests;
    }

    private void deliver(int value) throws MPIException {
        world.sSend(of(value), 1, INT, me, 3);
    }

    @Test
    void testsFindNothingUntilTheMessageComes() throws MPIException {
        Request[] requests = pending();
        assertThat(requests[1].test()).isFalse();
        assertThat(requests[1].testStatus()).isNull();
        assertThat(requests[1].getStatus()).isNull();
        assertThat(Request.testAll(requests)).isFalse();
        assertThat(Request.testAllStatus(requests)).isNull();
        assertThat(Request.testAny(requests)).isEqualTo(MPI.UNDEFINED);
        assertThat(Request.testAnyStatus(requests)).isNull();
        assertThat(Request.testSome(requests)).isEmpty();
        assertThat(Request.testSomeStatus(requests)).isEmpty();
        deliver(4);
        while (requests[1].getStatus() == null) {
            Thread.onSpinWait();
        }
        assertThat(in.get(0)).isEqualTo(4);
        assertThat(requests[1].isNull()).isFalse();
        assertThat(Request.testAny(requests)).isEqualTo(1);
        assertThat(requests[1].isNull()).isTrue();
    }

    @Test
    void waitsTellWhichRequestCompleted() throws MPIException {
        assertThat(Request.waitAny(arrived())).isEqualTo(1);
        assertThat(Request.waitAnyStatus(arrived()).getIndex()).isEqualTo(1);
        assertThat(Request.waitSome(arrived())).containsExactly(1);
        assertThat(Request.waitSomeStatus(arrived())).extracting(Status::getTag).containsExactly(3);
        assertThat(Request.waitAllStatus(arrived()))
                .extracting(Status::getSource)
                .containsExactly(MPI.ANY_SOURCE, me);
        assertThat(arrived()[1].waitStatus().getCount(INT)).isEqualTo(1);
    }

    @Test
    void nullRequestsAreComplete() throws MPIException {
        Request[] none = {MPI.REQUEST_NULL, null};
        assertThat(Request.waitAny(none)).isEqualTo(MPI.UNDEFINED);
        assertThat(Request.testAnyStatus(none).getIndex()).isEqualTo(MPI.UNDEFINED);
        assertThat(Request.waitSome(none)).isNull();
        assertThat(Request.testAll(none)).isTrue();
    }

    @Test
    void aCancelledReceiveSaysSo() throws MPIException {
        Request receive = pending()[1];
        receive.cancel();
        assertThat(receive.waitStatus().isCancelled()).isTrue();
    }

    @Test
    void aFreedReceiveGoesOn() throws MPIException {
        Request receive = pending()[1];
        receive.free();
        assertThat(receive.isNull()).isTrue();
        deliver(6);
        world.barrier();
        assertThat(in.get(0)).isEqualTo(6);
    }

    @Test
    void persistentRequestsReadTheirBuffersAtEachStart() throws MPIException {
        int[] out = new int[1];
        Prequest[] both = {world.recvInit(in, 1, INT, peer, 0), world.sendInit(IntBuffer.wrap(out), 1, INT, peer, 0)};
        assertThat(Request.waitAny(both)).isEqualTo(MPI.UNDEFINED);
        for (int round = 0; round < 3; round++) {
            out[0] = 2 * round + me;
            Prequest.startAll(both);
            Request.waitAll(both);
            assertThat(in.get(0)).isEqualTo(2 * round + peer);
        }
        for (Freeable request : both) {
            request.free();
        }
        assertError(MPI.ERR_REQUEST, "freed", both[0]::start);
    }
}
