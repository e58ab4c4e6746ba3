package io.github.panampi.tests.p2p;

import static io.github.panampi.mpi.Comm.ANY_SOURCE;
import static io.github.panampi.mpi.Comm.ANY_TAG;
import static io.github.panampi.mpi.Comm.PROC_NULL;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendBuffer;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.Status;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

abstract class MessageChapter extends OnARing {
    @Test
    void aWildcardReceiveTellsSourceTagAndSize() {
        Request sent = world.isend(ints(1, 2, 3), next, 40 + me);
        Status expected = new Status(previous, 40 + previous, 12, false);
        assertEquals(expected, world.probe(ANY_SOURCE, ANY_TAG));
        assertEquals(Optional.of(expected), world.iprobe(previous, 40 + previous));
        assertEquals(Optional.empty(), world.iprobe(ANY_SOURCE, 39));
        assertEquals(expected, world.recv(Buf.of(new int[5]), ANY_SOURCE, ANY_TAG));
        assertEquals(new Status(ANY_SOURCE, ANY_TAG, 0, false), sent.await());
    }

    @Test
    void tagsSelectMessagesAndEqualTagsKeepTheirOrder() {
        List<Request> sent = List.of(
                world.isend(ints(1), next, 7), world.isend(ints(2), next, 7), world.isend(ints(), next, 100_000));
        assertArrayEquals(new int[0], world.recvArray(Type.INT, previous, 100_000));
        assertArrayEquals(new int[] {1}, world.recvArray(Type.INT, previous, 7));
        assertArrayEquals(new int[] {2}, world.recvArray(Type.INT, previous, 7));
        Request.awaitAll(sent);
    }

    @Test
    void largeMessagesAreExchangedInEveryForm() {
        int[] expected = from(previous, LARGE);
        List<Function<int[], Status>> forms = List.of(
                data -> world.sendRecv(Buf.of(data.clone()), next, 1, Buf.of(data), previous, 1),
                data -> world.sendRecvInPlace(Buf.of(data), next, 1, previous, 1),
                data -> world.isendRecv(Buf.of(data.clone()), next, 1, Buf.of(data), previous, 1)
                        .await(),
                data -> world.isendRecvInPlace(Buf.of(data), next, 1, previous, 1)
                        .await());
        for (Function<int[], Status> form : forms) {
            int[] data = from(me, LARGE);
            assertEquals(new Status(previous, 1, 4L * LARGE, false), form.apply(data));
            assertArrayEquals(expected, data);
        }
    }

    @Test
    void procNullSendsNothingAndLeavesBuffersAlone() {
        Status nobody = new Status(PROC_NULL, ANY_TAG, 0, false);
        Buf<int[]> data = ints(5);
        world.send(data, PROC_NULL, 0, SendMode.SYNCHRONOUS);
        assertEquals(nobody, world.recv(data, PROC_NULL, 0));
        assertEquals(nobody, world.irecv(data, PROC_NULL, 0).await());
        assertEquals(nobody, world.sendRecv(ints(1), PROC_NULL, 0, data, PROC_NULL, 0));
        assertEquals(nobody, world.sendRecvInPlace(data, PROC_NULL, 0, PROC_NULL, 0));
        assertEquals(
                nobody, world.isendRecvInPlace(data, PROC_NULL, 0, PROC_NULL, 0).await());
        assertEquals(nobody, world.probe(PROC_NULL, 0));
        assertEquals(nobody, world.mprobe(PROC_NULL, 0).recv(data));
        assertEquals(
                nobody, world.improbe(PROC_NULL, 0).orElseThrow().irecv(data).await());
        assertEquals(0, world.recvArray(Type.INT, PROC_NULL, 0).length);
        try (PersistentRequest send = world.sendInit(data, PROC_NULL, 0);
                PersistentRequest receive = world.recvInit(data, PROC_NULL, 0)) {
            PersistentRequest.startAll(send, receive);
            Request.awaitAll(send, receive);
            assertEquals(nobody, receive.await());
        }
        assertArrayEquals(new int[] {5}, data.toArray());
    }

    @Test
    void aBadRankOrTagIsRefusedByEveryForm() {
        Buf<int[]> data = ints(1);
        List<BiConsumer<Integer, Integer>> sends = List.of(
                (peer, tag) -> world.send(data, peer, tag),
                (peer, tag) -> world.send(data, peer, tag, SendMode.READY),
                (peer, tag) -> world.isend(data, peer, tag),
                (peer, tag) -> world.sendInit(data, peer, tag),
                (peer, tag) -> world.sendRecv(data, peer, tag, ints(0), me, 0),
                (peer, tag) -> world.sendRecvInPlace(data, peer, tag, me, 0),
                (peer, tag) -> world.isendRecvInPlace(data, peer, tag, me, 0));
        List<BiConsumer<Integer, Integer>> receives = List.of(
                (peer, tag) -> world.recv(data, peer, tag),
                (peer, tag) -> world.irecv(data, peer, tag),
                (peer, tag) -> world.recvInit(data, peer, tag),
                (peer, tag) -> world.isendRecv(ints(0), me, 0, data, peer, tag),
                world::probe,
                world::iprobe,
                world::mprobe,
                world::improbe);
        for (BiConsumer<Integer, Integer> form :
                Stream.concat(sends.stream(), receives.stream()).toList()) {
            assertSays(IllegalArgumentException.class, "-1 is not a rank", () -> form.accept(-1, 0));
            assertSays(IllegalArgumentException.class, "(on rank " + me + ")", () -> form.accept(world.size(), 0));
            assertSays(IllegalArgumentException.class, "The tag -1", () -> form.accept(me, -1));
        }
        for (BiConsumer<Integer, Integer> send : sends) {
            assertSays(IllegalArgumentException.class, "ANY_SOURCE", () -> send.accept(ANY_SOURCE, 0));
            assertSays(IllegalArgumentException.class, "ANY_TAG", () -> send.accept(me, ANY_TAG));
        }
        // No refused exchange has left a send or a receive behind.
        assertEquals(Optional.empty(), world.iprobe(me, ANY_TAG));
        assertEquals(4, world.sendRecv(data, me, 0, ints(0), me, 0).bytes());
    }

    @ParameterizedTest
    @EnumSource(SendMode.class)
    void everyModeDeliversBlockingNonblockingAndPersistent(SendMode mode, Mpi mpi) {
        for (int count : new int[] {1, LARGE}) {
            Buf<int[]> data = Buf.of(from(me, count));
            try (SendBuffer _ = mpi.attachSendBuffer(4 * data.byteSize(), 4);
                    PersistentRequest persistent = world.sendInit(data, next, 3, mode)) {
                int[][] received = new int[4][count];
                List<Request> receives = Stream.of(received)
                        .map(into -> world.irecv(Buf.of(into), previous, 3))
                        .toList();
                world.barrier();
                world.send(data, next, 3, mode);
                world.isend(data, next, 3, mode).await();
                for (int round = 0; round < 2; round++) {
                    persistent.start();
                    persistent.await();
                }
                Request.awaitAll(receives);
                Stream.of(received).forEach(into -> assertArrayEquals(from(previous, count), into));
            }
        }
    }

    @Test
    void aSynchronousSendWaitsForItsReceive() {
        Request sent = world.isend(ints(me), next, 0, SendMode.SYNCHRONOUS);
        world.probe(previous, 0);
        world.barrier();
        assertFalse(sent.test());
        world.barrier();
        assertArrayEquals(new int[] {previous}, world.recvArray(Type.INT, previous, 0));
        sent.await();
    }

    @Test
    void aBufferedSendReturnsBeforeItsReceiveAndAFlushMakesRoomForTheNext(Mpi mpi) {
        try (SendBuffer buffer = mpi.attachSendBuffer(4L * LARGE, 1)) {
            for (int round = 0; round < 2; round++) {
                world.send(Buf.of(from(me + round, LARGE)), next, 0, SendMode.BUFFERED);
                world.barrier();
                assertArrayEquals(from(previous + round, LARGE), world.recvArray(Type.INT, previous, 0));
                buffer.flush();
            }
            assertSays(IllegalStateException.class, "already attached", () -> mpi.attachSendBuffer(1, 1));
        }
    }

    @Test
    void aBufferedSendNeedsRoom(Mpi mpi) {
        assertSays(
                IllegalStateException.class, "attachSendBuffer", () -> world.send(ints(1), next, 0, SendMode.BUFFERED));
        try (PersistentRequest send = world.sendInit(ints(1), next, 0, SendMode.BUFFERED)) {
            assertSays(IllegalStateException.class, "attachSendBuffer", send::start);
        }
        assertThrows(IllegalArgumentException.class, () -> mpi.attachSendBuffer(-1, 1));
        try (SendBuffer _ = mpi.attachSendBuffer(8, 1)) {
            MpiException full = assertThrows(
                    MpiException.class, () -> world.send(Buf.of(new int[LARGE]), next, 0, SendMode.BUFFERED));
            assertEquals(ErrorClass.BUFFER, full.errorClass());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"send", "isend", "start", "startAll"})
    void aFullSendBufferRefusesAMessageAndLosesNoLaterOne(String form, Mpi mpi, Scope scope) {
        Buf<int[]> data = scope.allocate(Type.INT, LARGE);
        try (SendBuffer buffer = mpi.attachSendBuffer(2 * data.byteSize(), 2);
                PersistentRequest persistent = world.sendInit(data, next, 1, SendMode.BUFFERED)) {
            IntConsumer send = number -> {
                data.copyFrom(from(me + number, LARGE));
                switch (form) {
                    case "send" -> world.send(data, next, 1, SendMode.BUFFERED);
                    case "isend" ->
                        world.isend(data, next, 1, SendMode.BUFFERED).await();
                    case "start" -> persistent.start();
                    default -> PersistentRequest.startAll(persistent);
                }
                persistent.await();
            };
            // MPICH copies a message to its own rank at once, so that this buffer never fills.
            assumeTrue(world.size() > 1 || mpi.library().name().startsWith("Open MPI"));
            send.accept(0);
            send.accept(1);
            assertEquals(
                    ErrorClass.BUFFER,
                    assertThrows(MpiException.class, () -> send.accept(2)).errorClass());
            world.barrier();
            assertEquals(4, pass(ints(me), ints(-1)).bytes());
            assertArrayEquals(from(previous, LARGE), world.recvArray(Type.INT, previous, 1));
            assertArrayEquals(from(previous + 1, LARGE), world.recvArray(Type.INT, previous, 1));
            buffer.flush();
            send.accept(3);
            assertArrayEquals(from(previous + 3, LARGE), world.recvArray(Type.INT, previous, 1));
        }
    }

    @Test
    void bufferedSendsThatDoNotFitTogetherAreRefusedBeforeAnyStarts(Mpi mpi) {
        Buf<int[]> data = Buf.of(new int[LARGE]);
        try (SendBuffer _ = mpi.attachSendBuffer(data.byteSize(), 1);
                PersistentRequest plain = world.sendInit(ints(1), me, 0);
                PersistentRequest first = world.sendInit(data, me, 0, SendMode.BUFFERED);
                PersistentRequest second = world.sendInit(data, me, 0, SendMode.BUFFERED)) {
            assertSays(MpiException.class, "is full", () -> PersistentRequest.startAll(plain, first, second));
            assertEquals(Optional.empty(), world.iprobe(me, 0));
            PersistentRequest.startAll(plain, first);
            assertEquals(1, world.recvArray(Type.INT, me, 0).length);
            assertEquals(LARGE, world.recvArray(Type.INT, me, 0).length);
            Request.awaitAll(plain, first);
        }
    }

    @Test
    void aDeliveredBufferedMessageLeavesItsRoomWithoutAFlush(Mpi mpi) {
        Buf<int[]> data = Buf.of(new int[LARGE]);
        Comm copy = world.dup();
        try (SendBuffer _ = mpi.attachSendBuffer(data.byteSize(), 1)) {
            for (int round = 0; round < 3; round++) {
                copy.send(data, next, 0, SendMode.BUFFERED);
                assertEquals(data.byteSize(), copy.recv(data, previous, 0).bytes());
                world.sendRecv(ints(), previous, 0, ints(), next, 0);
            }
            copy.disconnect();
        }
    }

    @Test
    void aMatchedMessageIsHiddenFromOtherReceivesAndArrivesOnce() {
        List<Request> sent = List.of(world.isend(ints(1, me), next, 5), world.isend(ints(2), next, 5));
        Message first = world.mprobe(ANY_SOURCE, 5);
        assertEquals(new Status(previous, 5, 8, false), first.status());
        assertArrayEquals(new int[] {2}, world.recvArray(Type.INT, previous, 5));
        assertEquals(Optional.empty(), world.improbe(ANY_SOURCE, 5));
        int[] into = {0, 0, -1};
        assertEquals(first.status(), first.irecv(Buf.of(into)).await());
        assertArrayEquals(new int[] {1, previous, -1}, into);
        assertSays(IllegalStateException.class, "already been received", () -> first.recv(Buf.of(into)));
        Request.awaitAll(sent);
    }

    @Test
    void aMatchedMessageSurvivesAReceiveThatIsRefused() {
        Request sent = world.isend(ints(1, 2, me), next, 0);
        Message message = world.mprobe(previous, 0);
        assertSays(IllegalArgumentException.class, "whole number", () -> message.recvArray(Type.LONG));
        Buf<int[]> closed;
        try (Arena arena = Arena.ofConfined()) {
            closed = Buf.of(arena.allocate(12, 4), Type.INT);
        }
        assertThrows(IllegalStateException.class, () -> message.recv(closed));
        assertArrayEquals(new int[] {1, 2, previous}, message.recvArray(Type.INT));
        sent.await();
    }

    @Test
    void anArrayOfTheWrongTypeIsRefusedAndItsSenderGoesOn() {
        Request sent = world.isend(Buf.of(new int[LARGE + 1]), next, 0);
        assertSays(IllegalArgumentException.class, "whole number", () -> world.recvArray(Type.LONG, previous, 0));
        sent.await();
    }
}
