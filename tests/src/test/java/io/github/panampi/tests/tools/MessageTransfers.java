package io.github.panampi.tests.tools;

import static io.github.panampi.raw.neutral.Constants.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Request;
import io.github.panampi.raw.neutral.Calls.*;
import io.github.panampi.raw.neutral.Handles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

abstract class MessageTransfers extends Chapter {
    @Test
    void aWildcardReceiveHasTheTrueSourceTagAndSize() {
        world.sendRecv(ints(me + 1), next, 10 + me, ints(50), Comm.ANY_SOURCE, Comm.ANY_TAG);

        assertMoved(
                "MPI_Sendrecv SEND " + 4 * (me + 1) + " peer " + next + " tag " + (10 + me),
                "MPI_Sendrecv RECEIVE " + 4 * (previous + 1) + " peer " + previous + " tag " + (10 + previous));
    }

    @Test
    void aNonblockingSendCountsAtOnceAndItsReceiveWhenItCompletes() {
        Request receive = world.irecv(ints(50), Comm.ANY_SOURCE, 1);
        assertThat(Ledger.lastCall()).isEqualTo("MPI_Irecv peer any tag 1 on MPI_COMM_WORLD");
        Request send = world.isend(ints(3), next, 1);
        assertMoved("MPI_Isend SEND 12 peer " + next + " tag 1");

        Request.awaitAll(receive, send);

        assertMoved("MPI_Irecv RECEIVE 12 peer " + previous + " tag 1");
    }

    @Test
    void everyWayOfCompletingCountsEachReceiveOnce() {
        List<Consumer<List<Request>>> ways = List.of(
                Request::awaitAny,
                Request::awaitSome,
                Request::testAny,
                Request::testSome,
                Request::testAll,
                requests -> requests.forEach(Request::test));
        for (var way : ways) {
            List<Request> requests = new ArrayList<>();
            for (int tag = 0; tag < 3; tag++) {
                requests.add(world.irecv(ints(9), previous, tag));
            }
            for (int tag = 2; tag >= 0; tag--) {
                world.isend(ints(tag), next, tag).await();
            }
            Ledger.take();
            List<String> moved = new ArrayList<>();
            while (moved.size() < 3) {
                way.accept(requests);
                moved.addAll(Ledger.take());
            }
            Request.awaitAll(requests);

            assertMoved();
            assertThat(moved)
                    .containsExactlyInAnyOrder(
                            "MPI_Irecv RECEIVE 0 peer " + previous + " tag 0",
                            "MPI_Irecv RECEIVE 4 peer " + previous + " tag 1",
                            "MPI_Irecv RECEIVE 8 peer " + previous + " tag 2");
        }
    }

    @Test
    void anIgnoredStatusHidesNothing() {
        long requests = cell();
        ok(MPI_Irecv.call(data(), 50, MPI_INT, MPI_ANY_SOURCE, 2, MPI_COMM_WORLD, requests));
        ok(MPI_Isend.call(data(), 5, MPI_INT, next, 2, MPI_COMM_WORLD, requests + Handles.SIZE));
        ok(MPI_Isend.call(data(), 7, MPI_SHORT, next, 3, MPI_COMM_WORLD, requests + 2L * Handles.SIZE));
        ok(MPI_Recv.call(data(), 50, MPI_SHORT, MPI_ANY_SOURCE, 3, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
        ok(MPI_Waitall.call(3, requests, MPI_STATUSES_IGNORE));

        assertMoved(
                "MPI_Isend SEND 20 peer " + next + " tag 2",
                "MPI_Isend SEND 14 peer " + next + " tag 3",
                "MPI_Recv RECEIVE 14 peer " + previous + " tag 3",
                "MPI_Irecv RECEIVE 20 peer " + previous + " tag 2");
    }

    @Test
    void aPersistentRequestCountsAtEachStartAndNotWhenInactive() {
        long requests = cell();
        ok(MPI_Recv_init.call(data(), 50, MPI_INT, MPI_ANY_SOURCE, 4, MPI_COMM_WORLD, requests));
        ok(MPI_Send_init.call(data(), 6, MPI_INT, next, 4, MPI_COMM_WORLD, requests + Handles.SIZE));
        assertMoved();
        for (int round = 0; round < 3; round++) {
            ok(MPI_Startall.call(2, requests));
            ok(MPI_Waitall.call(2, requests, MPI_STATUSES_IGNORE));
            ok(MPI_Waitall.call(2, requests, MPI_STATUSES_IGNORE));
            assertMoved(
                    "MPI_Send_init SEND 24 peer " + next + " tag 4",
                    "MPI_Recv_init RECEIVE 24 peer " + previous + " tag 4");
        }
        ok(MPI_Request_free.call(requests));
        ok(MPI_Request_free.call(requests + Handles.SIZE));
    }

    @Test
    void aPartitionedMessageIsAllOfItsPartitions(Mpi mpi) {
        assumeTrue(mpi.supports(Feature.PARTITIONED));
        long requests = cell();
        long send = requests + Handles.SIZE;
        ok(MPI_Precv_init.call(data(), 4, 3, MPI_INT, previous, 5, MPI_COMM_WORLD, MPI_INFO_NULL, requests));
        ok(MPI_Psend_init.call(data(), 4, 3, MPI_INT, next, 5, MPI_COMM_WORLD, MPI_INFO_NULL, send));
        ok(MPI_Startall.call(2, requests));
        ok(MPI_Pready_range.call(0, 3, Handles.read(send)));
        ok(MPI_Waitall.call(2, requests, MPI_STATUSES_IGNORE));
        ok(MPI_Request_free.call(requests));
        ok(MPI_Request_free.call(send));

        assertMoved(
                "MPI_Psend_init SEND 48 peer " + next + " tag 5",
                "MPI_Precv_init RECEIVE 48 peer " + previous + " tag 5");
    }

    @Test
    void aMatchedReceiveOnAnotherCommunicatorHasItsWorldRank() {
        try (Comm reversed = world.split(0, -me)) {
            Request first = reversed.isend(ints(2), 2 - next, 6);
            Request second = reversed.isend(ints(3), 2 - next, 7);
            Ledger.take();
            long message = cell();
            long request = cell();
            ok(MPI_Mprobe.call(MPI_ANY_SOURCE, 6, reversed.nativeHandle(), message, MPI_STATUS_IGNORE));
            ok(MPI_Mrecv.call(data(), 50, MPI_INT, message, MPI_STATUS_IGNORE));
            ok(MPI_Mprobe.call(MPI_ANY_SOURCE, 7, reversed.nativeHandle(), message, MPI_STATUS_IGNORE));
            ok(MPI_Imrecv.call(data(), 50, MPI_INT, message, request));
            ok(MPI_Wait.call(request, MPI_STATUS_IGNORE));
            Request.awaitAll(first, second);

            assertMoved(
                    "MPI_Mrecv RECEIVE 8 peer " + previous + " tag 6",
                    "MPI_Imrecv RECEIVE 12 peer " + previous + " tag 7");
        }
    }

    @Test
    void aHandleThatIsUsedAgainIsNotTakenForTheOldObject() {
        long cell = cell();
        for (int shift = 0; shift < 3; shift++) {
            ok(MPI_Type_vector.call(2 + shift, 1, 3, MPI_INT, cell));
            ok(MPI_Type_commit.call(cell));
            long type = Handles.read(cell);
            try (Comm turned = world.split(0, (me + shift) % 3)) {
                int to = (next + shift) % 3;
                long comm = turned.nativeHandle();
                Ledger.take();
                ok(MPI_Sendrecv_replace.call(data(), 2, type, to, 0, MPI_ANY_SOURCE, 0, comm, MPI_STATUS_IGNORE));

                assertMoved(
                        "MPI_Sendrecv_replace SEND " + 8 * (2 + shift) + " peer " + next + " tag 0",
                        "MPI_Sendrecv_replace RECEIVE " + 8 * (2 + shift) + " peer " + previous + " tag 0");
            }
            ok(PMPI_Type_free.call(cell));
        }
    }

    @Test
    void theRanksOfAnIntercommunicatorAreThoseOfTheOtherGroup() {
        try (Comm side = world.split(me == 1 ? 1 : 0, -me);
                Comm across = side.createInter(0, world, me == 1 ? 2 : 1, 9)) {
            Ledger.take();
            if (me == 1) {
                across.send(ints(1), 0, 8);
                assertMoved("MPI_Send SEND 4 peer 2 tag 8");
                assertThat(Ledger.lastCall()).endsWith("on an intercommunicator to ranks [2 0]");
            } else if (me == 2) {
                across.recv(ints(1), Comm.ANY_SOURCE, 8);
                assertMoved("MPI_Recv RECEIVE 4 peer 1 tag 8");
            }
        }
    }

    @Test
    void aCommunicatorGoesByItsLatestName() {
        try (Comm copy = world.dup()) {
            copy.barrier();
            assertThat(Ledger.lastCall()).isEqualTo("MPI_Barrier on a communicator of ranks [0 1 2]");
            copy.setName("rows");
            copy.barrier();
            assertThat(Ledger.lastCall()).isEqualTo("MPI_Barrier on rows");
        }
    }

    @Test
    void nothingMovesToOrFromNobody() {
        long requests = cell();
        ok(MPI_Send.call(data(), 5, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD));
        ok(MPI_Recv.call(data(), 5, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE));
        ok(MPI_Irecv.call(data(), 5, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD, requests));
        ok(MPI_Wait.call(requests, MPI_STATUS_IGNORE));
        ok(MPI_Mprobe.call(MPI_PROC_NULL, 0, MPI_COMM_WORLD, requests, MPI_STATUS_IGNORE));
        ok(MPI_Mrecv.call(data(), 5, MPI_INT, requests, MPI_STATUS_IGNORE));

        assertMoved();
    }

    @Test
    void aCancelledReceiveAndAFailedCallMoveNothing() {
        Request never = world.irecv(ints(5), previous, 99);
        never.cancel();
        assertThat(never.await().cancelled()).isTrue();
        assertThat(MPI_Send.call(data(), 5, MPI_INT, 77, 0, MPI_COMM_WORLD)).isNotZero();
        assertThat(MPI_Send.call(data(), 5, MPI_DATATYPE_NULL, next, 0, MPI_COMM_WORLD))
                .isNotZero();
        assertThat(MPI_Send.call(data(), 5, MPI_INT, next, 0, MPI_COMM_NULL)).isNotZero();
        assertMoved();

        Request tooLong = world.isend(ints(5), next, 11);
        Ledger.take();
        assertThatThrownBy(() -> world.recv(ints(1), previous, 11)).isInstanceOf(MpiException.class);
        tooLong.await();
        assertMoved();
    }

    @Test
    void whatTheCallItselfThrowsReachesTheProgram() {
        MemorySegment closed;
        try (Arena arena = Arena.ofConfined()) {
            closed = arena.allocate(8);
        }

        assertThatThrownBy(() -> MPI_Send.call(closed, 1, MPI_INT, next, 0, MPI_COMM_WORLD))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");

        long rank = cell();
        ok(MPI_Comm_rank.call(MPI_COMM_WORLD, rank));
        assertThat(Mem.getInt(rank)).isEqualTo(me);
        assertThat(Ledger.lastCall()).isEqualTo("MPI_Comm_rank on MPI_COMM_WORLD");
    }
}
