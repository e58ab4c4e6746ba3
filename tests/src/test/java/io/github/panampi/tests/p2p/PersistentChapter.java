package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.PartitionedReceive;
import io.github.panampi.mpi.PartitionedSend;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("ThreadPriorityCheck") // Polling yields, since the awaited rank may need this core.
abstract class PersistentChapter extends OnARing {
    private static Buf<int[]> buffer(boolean heap, Scope scope, int count) {
        return heap ? Buf.of(new int[count]) : scope.allocate(Type.INT, count);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void eachRoundSendsWhatTheBufferHoldsThen(boolean heap, Scope scope) {
        Buf<int[]> data = buffer(heap, scope, 2);
        Buf<int[]> into = buffer(heap, scope, 3);
        try (PersistentRequest send = world.sendInit(data, next, 4);
                PersistentRequest receive = world.recvInit(into, previous, Comm.ANY_TAG)) {
            List<PersistentRequest> both = List.of(receive, send);
            assertEquals(OptionalInt.empty(), Request.awaitAny(both));
            for (int round = 0; round < 6; round++) {
                data.copyFrom(new int[] {me, round});
                into.copyFrom(new int[] {-1, -1, -round});
                PersistentRequest.startAll(both);
                switch (round % 3) {
                    case 0 -> Request.awaitAll(both);
                    case 1 ->
                        assertEquals(
                                1,
                                Request.awaitAny(both).orElseThrow()
                                        + Request.awaitAny(both).orElseThrow());
                    default -> both.forEach(Request::await);
                }
                assertEquals(new Status(previous, 4, 8, false), receive.await());
                assertArrayEquals(new int[] {previous, round, -round}, into.toArray());
            }
        }
    }

    @Test
    void aRequestInFlightOrClosedCannotStartAndNeitherDoTheOthersOfItsList() {
        PersistentRequest receive = world.recvInit(ints(0), me, 0);
        try (PersistentRequest send = world.sendInit(ints(1), me, 1)) {
            receive.start();
            assertSays(IllegalStateException.class, "in flight", receive::start);
            assertSays(IllegalStateException.class, "in flight", () -> PersistentRequest.startAll(send, receive));
            assertSays(IllegalStateException.class, "twice", () -> PersistentRequest.startAll(send, send));
            assertEquals(Optional.empty(), world.iprobe(me, 1));
        }
        receive.close();
        receive.close();
        assertSays(IllegalStateException.class, "closed", receive::start);
        assertSays(IllegalStateException.class, "closed", receive::await);
        assertEquals(4, world.sendRecv(ints(1), me, 0, ints(0), me, 0).bytes());
    }

    @Test
    void aCancelledRoundIsFollowedByAnother() {
        int[] into = {-1};
        try (PersistentRequest receive = world.recvInit(Buf.of(into), me, 0)) {
            receive.start();
            receive.cancel();
            assertTrue(receive.await().cancelled());
            receive.start();
            world.send(ints(7), me, 0);
            assertEquals(new Status(me, 0, 4, false), receive.await());
            assertEquals(7, into[0]);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRoundThatFailsIsTheLast(boolean inList) {
        try (PersistentRequest receive = world.recvInit(ints(0), previous, 0)) {
            Request sent = world.isend(ints(1, 2), next, 0);
            world.probe(previous, 0);
            receive.start();
            assertTruncates(inList ? () -> Request.awaitAll(receive, sent) : receive::await);
            sent.await();
            assertSays(IllegalStateException.class, "has failed", receive::start);
        }
    }

    @Test
    void aSendThatIsClosedInFlightStillArrives() {
        try (PersistentRequest send = world.sendInit(Buf.of(from(me, LARGE)), next, 0)) {
            send.start();
        }
        assertArrayEquals(from(previous, LARGE), world.recvArray(Type.INT, previous, 0));
        world.barrier();
    }

    @Test
    void aRequestCannotStartOnceItsScopeIsClosed(Mpi mpi) {
        PersistentRequest send;
        try (Scope scope = mpi.scope()) {
            send = world.sendInit(scope.allocate(Type.INT, 1), me, 0);
        }
        assertSays(IllegalStateException.class, "scope", send::start);
        send.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void partitionsCarryWhatTheyHoldWhenMarked(boolean heap, Mpi mpi, Scope scope) {
        Buf<int[]> data = buffer(heap, scope, 8);
        Buf<int[]> into = buffer(heap, scope, 8);
        if (!mpi.supports(Feature.PARTITIONED)) {
            assertSays(
                    UnsupportedOperationException.class,
                    mpi.library().name(),
                    () -> world.partitionedSendInit(data, 4, next, 0));
            return;
        }
        try (PartitionedSend send = world.partitionedSendInit(data, 4, next, 6);
                PartitionedReceive receive = world.partitionedRecvInit(into, 2, previous, 6)) {
            assertSays(IllegalStateException.class, "start it first", () -> send.ready(0));
            for (int round = 0; round < 3; round++) {
                PersistentRequest.startAll(send, receive);
                data.copyFrom(from(me + round, 8));
                send.ready(3);
                assertSays(IllegalStateException.class, "twice", () -> send.ready(0, 3));
                assertSays(IllegalArgumentException.class, "partition 4", () -> send.ready(4));
                if (round == 0) {
                    send.ready(2, 0, 1);
                } else {
                    send.readyRange(0, 3);
                }
                while (!receive.arrived(1)) {
                    Thread.yield();
                }
                assertArrayEquals(
                        Arrays.copyOfRange(from(previous + round, 8), 4, 8),
                        into.slice(4, 4).toArray());
                Request.awaitAll(send, receive);
                assertEquals(new Status(previous, 6, 32, false), receive.await());
                assertArrayEquals(from(previous + round, 8), into.toArray());
            }
        }
        assertSays(IllegalArgumentException.class, "3 equal", () -> world.partitionedSendInit(data, 3, next, 0));
        assertSays(
                IllegalArgumentException.class,
                "ANY_SOURCE",
                () -> world.partitionedRecvInit(into, 2, Comm.ANY_SOURCE, 0));
    }

    @Test
    void twoRanksAloneSendPartitionsPastAWildcardReceive(Mpi mpi) {
        assumeTrue(mpi.supports(Feature.PARTITIONED) && world.size() > 1);
        int[] data = me == 0 ? from(5, 8) : new int[8];
        try (Request wildcard = world.irecv(Buf.of(new int[8]), Comm.ANY_SOURCE, Comm.ANY_TAG)) {
            if (me == 0) {
                try (PartitionedSend send = world.partitionedSendInit(Buf.of(data), 2, 1, 0)) {
                    send.start();
                    send.readyRange(0, 2);
                    send.await();
                }
            } else if (me == 1) {
                try (PartitionedReceive receive = world.partitionedRecvInit(Buf.of(data), 2, 0, 0)) {
                    receive.start();
                    receive.await();
                }
                assertArrayEquals(from(5, 8), data);
            }
            world.barrier();
            assertFalse(wildcard.test());
        }
        world.barrier();
    }

    @Test
    void theSubstituteForOpenMpisPartitionsFailsOnABufferOfAnotherSize(Mpi mpi) {
        assumeTrue(mpi.supports(Feature.PARTITIONED) && mpi.library().name().startsWith("Open MPI"));
        for (int room : new int[] {4, 16}) {
            int[] into = new int[room];
            try (PartitionedSend send = world.partitionedSendInit(Buf.of(from(1, 8)), 1, next, 0);
                    PartitionedReceive receive = world.partitionedRecvInit(Buf.of(into), 1, previous, 0)) {
                PersistentRequest.startAll(send, receive);
                send.ready(0);
                send.await();
                assertSays(MpiException.class, "must have one size", receive::await);
                assertArrayEquals(new int[room], into);
            }
        }
    }
}
