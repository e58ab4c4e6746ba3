package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("ThreadPriorityCheck") // Polling yields, since the awaited rank may need this core.
abstract class RequestChapter extends OnARing {
    private final int[] received = {-1, -1, -1};

    /** Starts receives with the tags 0, 1 and 2 from this rank itself, which so decides when each completes. */
    private List<Request> threeReceives() {
        Arrays.fill(received, -1);
        return IntStream.range(0, 3)
                .mapToObj(tag -> world.irecv(Buf.of(received).slice(tag, 1), me, tag))
                .toList();
    }

    private void deliver(int tag) {
        world.send(ints(10 + tag), me, tag);
    }

    private static void until(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            Thread.yield();
        }
    }

    @Test
    void manyMessagesInFlightAllArrive() {
        int[][] into = new int[200][3];
        List<Request> requests = new ArrayList<>();
        for (int i = 0; i < into.length; i++) {
            requests.add(world.irecv(Buf.of(into[i]), previous, i));
            requests.add(world.isend(ints(me, i), next, i));
        }
        Request.awaitAll(requests);
        for (int i = 0; i < into.length; i++) {
            assertArrayEquals(new int[] {previous, i, 0}, into[i]);
            assertEquals(new Status(previous, i, 8, false), requests.get(2 * i).await());
        }
    }

    @Test
    void awaitAnyAndSomeReportEachRequestOnce() {
        List<Request> requests = threeReceives();
        deliver(1);
        assertEquals(OptionalInt.of(1), Request.awaitAny(requests));
        assertArrayEquals(new int[] {-1, 11, -1}, received);
        deliver(2);
        assertArrayEquals(new int[] {2}, Request.awaitSome(requests));
        deliver(0);
        assertArrayEquals(new int[] {0}, Request.awaitSome(requests));
        assertArrayEquals(new int[] {10, 11, 12}, received);
        assertEquals(OptionalInt.empty(), Request.awaitAny(requests));
        assertArrayEquals(new int[0], Request.awaitSome(requests));
    }

    @Test
    void theTestFamilyNeverWaits() {
        List<Request> requests = threeReceives();
        assertFalse(requests.get(0).test());
        assertEquals(OptionalInt.empty(), Request.testAny(requests));
        assertArrayEquals(new int[0], Request.testSome(requests));
        deliver(2);
        assertFalse(Request.testAll(requests));
        until(() -> Request.testAny(requests).equals(OptionalInt.of(2)));
        deliver(1);
        until(() -> Arrays.equals(Request.testSome(requests), new int[] {1}));
        deliver(0);
        until(() -> Request.testAll(requests));
        assertArrayEquals(new int[] {10, 11, 12}, received);
        assertTrue(requests.get(0).test());
    }

    /** Drops more requests than the runtime lets pile up. */
    private void causeASweep() {
        for (int i = 0; i < 5000; i++) {
            Request _ = world.irecv(ints(i), Comm.PROC_NULL, 0);
        }
    }

    @Test
    void requestsThatAreKeptThroughASweepEachReportTheirOutcomeOnce() {
        List<Request> receives = threeReceives();
        Request sent = world.isend(ints(1, 2), me, 7);
        world.probe(me, 7);
        Request tooShort = world.irecv(ints(0), me, 7);
        int[] sum = {-1};
        Request reduction = world.nonblocking().allReduce(ints(2), Buf.of(sum), Op.SUM);
        IntStream.range(0, 3).forEach(this::deliver);
        until(() -> reduction.peek().isPresent());

        causeASweep();

        assertArrayEquals(new int[] {-1, -1, -1}, received);
        assertArrayEquals(new int[] {-1}, sum);
        assertEquals(Optional.of(new Status(me, 1, 4, false)), receives.get(1).peek());
        assertEquals(OptionalInt.of(0), Request.awaitAny(receives));
        assertArrayEquals(new int[] {10, -1, -1}, received);
        assertArrayEquals(new int[] {1, 2}, Request.awaitSome(receives));
        assertArrayEquals(new int[] {10, 11, 12}, received);
        assertEquals(OptionalInt.empty(), Request.awaitAny(receives));
        assertEquals(OptionalInt.of(1), Request.testAny(List.of(Request.of(new CompletableFuture<>()), sent)));
        assertTruncates(tooShort::await);
        Request.awaitAll(reduction);
        assertArrayEquals(new int[] {2 * world.size()}, sum);
    }

    @Test
    void aBatchThatIsKeptThroughASweepGoesOnWithItsRound() {
        Batch batch = world.batch();
        batch.isend(ints(1), me, 0);
        assertArrayEquals(new int[] {1}, world.recvArray(Type.INT, me, 0));

        causeASweep();

        assertEquals(1, batch.irecv(Buf.of(received), me, 1));
        batch.isend(ints(2), me, 1);
        batch.awaitAll();
        assertEquals(new Status(me, 1, 4, false), batch.status(1));
        assertArrayEquals(new int[] {2, -1, -1}, received);
    }

    @Test
    void emptyListsAreComplete() {
        Request.awaitAll();
        PersistentRequest.startAll();
        assertTrue(Request.testAll(List.of()));
        assertEquals(OptionalInt.empty(), Request.awaitAny(List.of()));
        assertArrayEquals(new int[0], Request.awaitSome(List.of()));
    }

    @Test
    void peekingLeavesTheRequestToBeCompleted() {
        List<Request> requests = threeReceives();
        assertEquals(Optional.empty(), requests.get(1).peek());
        deliver(1);
        until(() -> requests.get(1).peek().isPresent());
        assertEquals(Optional.of(new Status(me, 1, 4, false)), requests.get(1).peek());
        assertEquals(OptionalInt.of(1), Request.awaitAny(requests));
        assertEquals(11, received[1]);
        requests.forEach(Request::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"awaitAll", "awaitAny", "awaitSome", "testAll", "testAny", "testSome"})
    void aFailureInAListIsThrownAndTheOthersStillArrive(String family) {
        int[] into = {-1, -1, -1};
        List<Request> sent = List.of(
                world.isend(ints(10), next, 0), world.isend(ints(1, 2), next, 1), world.isend(ints(12), next, 2));
        world.probe(previous, 2);
        List<Request> requests = IntStream.range(0, 3)
                .mapToObj(tag -> world.irecv(Buf.of(into).slice(tag, 1), previous, tag))
                .toList();
        assertTruncates(() -> {
            for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(10); System.nanoTime() < end; ) {
                switch (family) {
                    case "awaitAll" -> Request.awaitAll(requests);
                    case "awaitAny" -> Request.awaitAny(requests);
                    case "awaitSome" -> Request.awaitSome(requests);
                    case "testAll" -> Request.testAll(requests);
                    case "testAny" -> Request.testAny(requests);
                    default -> Request.testSome(requests);
                }
            }
        });
        assertEquals(new Status(previous, 0, 4, false), requests.get(0).await());
        assertTruncates(requests.get(1)::await);
        assertEquals(new Status(previous, 2, 4, false), requests.get(2).await());
        assertArrayEquals(new int[] {10, -1, 12}, into);
        Request.awaitAll(sent);
    }

    @Test
    void aListWithANullOrARepeatIsRefusedAndStaysUsable() {
        List<Request> requests = threeReceives();
        assertSays(IllegalStateException.class, "twice", () -> Request.awaitAll(requests.get(0), requests.get(0)));
        assertSays(NullPointerException.class, "index 1", () -> Request.awaitAll(requests.get(0), null));
        IntStream.range(0, 3).forEach(this::deliver);
        Request.awaitAll(requests);
        assertArrayEquals(new int[] {10, 11, 12}, received);
    }

    @Test
    void aCancelledReceiveTakesNoMessageUnlessThatCameFirst() {
        List<Request> requests = threeReceives();
        deliver(1);
        until(() -> requests.get(1).peek().isPresent());
        requests.get(0).cancel();
        requests.get(1).cancel();
        requests.get(2).close();
        assertTrue(requests.get(0).await().cancelled());
        assertEquals(new Status(me, 1, 4, false), requests.get(1).await());
        assertArrayEquals(new int[] {-1, 11, -1}, received);
        for (int tag : new int[] {0, 2}) {
            assertEquals(4, world.sendRecv(ints(1), me, tag, ints(0), me, tag).bytes());
        }
    }

    @Test
    void aSendCannotBeCancelledAndGoesOnWhenClosed() {
        Request sent = world.isend(Buf.of(from(me, LARGE)), next, 0);
        assertThrows(UnsupportedOperationException.class, sent::cancel);
        sent.close();
        assertArrayEquals(from(previous, LARGE), world.recvArray(Type.INT, previous, 0));
        world.barrier();
    }

    @Test
    void anExchangeInAListIsCompleteOnlyWhenBothHalvesAre() {
        int[] into = {-1};
        Request exchange = world.isendRecv(Buf.of(new int[LARGE]), me, 8, Buf.of(into), me, 9);
        Request other = world.irecv(Buf.of(new int[LARGE]), me, 8);
        List<Request> requests = List.of(exchange, other);
        assertEquals(OptionalInt.of(1), Request.awaitAny(requests));
        assertFalse(Request.testAll(requests));
        deliver(9);
        assertArrayEquals(new int[] {0}, Request.awaitSome(requests));
        assertEquals(19, into[0]);
        assertEquals(OptionalInt.empty(), Request.awaitAny(requests));
    }

    @Test
    void aFutureIsAwaitedTogetherWithMessages() {
        CompletableFuture<String> work = new CompletableFuture<>();
        List<Request> requests = List.of(world.irecv(ints(0), me, 0), Request.of(work));
        assertArrayEquals(new int[0], Request.testSome(requests));
        Thread.startVirtualThread(() -> work.complete("done"));
        assertEquals(OptionalInt.of(1), Request.awaitAny(requests));
        deliver(0);
        Request.awaitAll(requests);
        assertEquals(OptionalInt.empty(), Request.testAny(requests));
    }

    @Test
    void aFutureThatFailsOrIsCancelledSaysSo() {
        IOException cause = new IOException("disk");
        assertSame(
                cause,
                assertThrows(CompletionException.class, Request.of(CompletableFuture.failedFuture(cause))::await)
                        .getCause());
        Request never = Request.of(new CompletableFuture<>());
        never.cancel();
        assertTrue(never.await().cancelled());
    }
}
