package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.PartitionedReceive;
import io.github.panampi.mpi.PartitionedSend;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.ValueRequest;
import io.github.panampi.mpi.Window;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Waits with a time limit, and futures, at any thread level. */
public abstract class FutureChapter extends OnARing {
    private static final Duration FOR_EVER = ChronoUnit.FOREVER.getDuration();

    private final int[] received = {-1};

    private Request fromMyself() {
        return world.irecv(Buf.of(received), me, 0);
    }

    private interface Way {
        Status finish(Request request);
    }

    private static Throwable failureOf(CompletableFuture<?> future) {
        return assertThrows(CompletionException.class, future::join).getCause();
    }

    @Test
    void aWaitThatRunsOutOfTimeLeavesTheRequestPending() throws Exception {
        Request receive = fromMyself();
        long start = System.nanoTime();

        assertEquals(Optional.empty(), receive.await(Duration.ofMillis(20)));
        assertTrue(System.nanoTime() - start >= 20_000_000);
        assertEquals(Optional.empty(), receive.await(Duration.ofSeconds(-1)));
        world.send(ints(7), me, 0);
        assertEquals(Optional.of(new Status(me, 0, 4, false)), receive.await(FOR_EVER));
        assertEquals(7, received[0]);
    }

    @Test
    void anInterruptEndsATimedWaitAndLeavesTheRequestPending() {
        Request receive = fromMyself();
        CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS).execute(Thread.currentThread()::interrupt);

        assertThrows(InterruptedException.class, () -> receive.await(FOR_EVER));
        assertFalse(Thread.interrupted());
        world.send(ints(7), me, 0);
        receive.await();
        assertEquals(7, received[0]);
    }

    @Test
    void futuresCompleteWithNoFurtherCallAndCompose() {
        int[] large = new int[LARGE];
        CompletableFuture<Integer> last =
                world.irecv(Buf.of(large), previous, 0).toFuture().thenApply(_ -> large[LARGE - 1]);
        CompletableFuture<Status> sent =
                world.isend(Buf.of(from(me, LARGE)), next, 0).toFuture();

        CompletableFuture.allOf(last, sent).join();

        assertEquals(from(previous, LARGE)[LARGE - 1], last.join());
    }

    @Test
    void theProgramGoesOnCallingWhileFuturesArePending(Scope scope) {
        Buf<int[]> slots = scope.allocate(Type.INT, 300);
        List<CompletableFuture<Status>> futures = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            futures.add(world.irecv(slots.slice(i, 1), previous, i).toFuture());
            world.send(ints(i + 1_000_000 * (me + 1)), next, i);
            if (i % 30 == 0) {
                assertEquals(world.size(), world.allReduce(1L, Op.SUM));
            }
        }

        futures.forEach(CompletableFuture::join);

        assertArrayEquals(from(previous, 300), slots.toArray());
    }

    @Test
    void aStageThatBlocksHoldsUpNoOtherFuture() {
        CompletableFuture<Status> second = world.irecv(ints(0), me, 1).toFuture();
        CompletableFuture<Boolean> blocked = new CompletableFuture<>();
        CompletableFuture<Status> first = fromMyself().toFuture().thenApply(_ -> {
            blocked.complete(true);
            return second.join();
        });
        world.send(ints(1), me, 0);
        blocked.join();
        world.send(ints(2), me, 1);

        assertEquals(1, first.join().tag());
    }

    @Test
    void cancellingAFutureOrTimingItOutCancelsItsReceive() {
        CompletableFuture<Status> cancelled = fromMyself().toFuture();
        assertTrue(cancelled.cancel(true));
        assertTrue(cancelled.isCancelled());
        assertInstanceOf(
                TimeoutException.class, failureOf(fromMyself().toFuture().orTimeout(5, TimeUnit.MILLISECONDS)));

        int[] later = {0};
        world.sendRecv(ints(7), me, 0, Buf.of(later), me, 0);
        assertEquals(7, later[0]);
        assertEquals(-1, received[0]);
    }

    @Test
    void aMessageThatComesBeforeTheCancelIsNotLost() {
        for (int i = 0; i < 50; i++) {
            CompletableFuture<Status> future = fromMyself().toFuture();
            world.send(ints(i), me, 0, SendMode.SYNCHRONOUS);

            assertFalse(future.cancel(false));
            assertEquals(4, future.resultNow().bytes());
            assertEquals(i, received[0]);
        }
    }

    @Test
    void aSendGoesOnWhenItsFutureIsCancelled() {
        assertTrue(world.isend(ints(7), me, 0, SendMode.SYNCHRONOUS).toFuture().cancel(false));

        fromMyself().await();
        assertEquals(7, received[0]);
    }

    @Test
    void aFutureFailsWithItsOperationAndEndsWhenItsRequestIsClosed() {
        CompletableFuture<Status> tooShort = world.irecv(ints(0), previous, 0).toFuture();
        world.send(ints(1, 2), next, 0);
        assertTruncates(() -> {
            throw failureOf(tooShort);
        });

        Request closed = world.irecv(ints(0), me, 1);
        CompletableFuture<Status> future = closed.toFuture();
        closed.close();
        assertTrue(future.handle((_, failure) -> failure != null).join());
    }

    @Test
    void memoryThatIsConfinedFailsTheFutureAndLeavesTheRequestToItsThread() {
        try (Arena arena = Arena.ofConfined()) {
            Buf<int[]> confined = Buf.of(arena.allocate(4, 4), Type.INT);
            Request receive = world.irecv(confined, me, 0);

            assertInstanceOf(WrongThreadException.class, failureOf(receive.toFuture()));
            world.send(ints(7), me, 0);
            receive.await();
            assertArrayEquals(new int[] {7}, confined.toArray());
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The awaited rank may need this core.
    private static Status peekFirst(Request request) {
        while (request.peek().isEmpty()) {
            Thread.yield();
        }
        return request.await();
    }

    private static List<Way> ways() {
        return List.of(request -> request.toFuture().join(), FutureChapter::peekFirst, request -> {
            try {
                return request.await(FOR_EVER).orElseThrow();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
    }

    @Test
    void everyKindOfMessageAndCollectiveCanBeWaitedForInEachWay() {
        for (Way wait : ways()) {
            int[] large = new int[LARGE];
            Status status = wait.finish(world.isendRecv(Buf.of(from(me, LARGE)), next, 0, Buf.of(large), previous, 0));
            assertEquals(previous, status.source());
            assertArrayEquals(from(previous, LARGE), large);

            int[] sum = {1};
            wait.finish(world.nonblocking().allReduceInPlace(Buf.of(sum), Op.SUM));
            assertEquals(world.size(), sum[0]);

            try (PersistentRequest receive = world.recvInit(Buf.of(received), previous, 0)) {
                for (int round = 0; round < 2; round++) {
                    receive.start();
                    world.send(ints(round), next, 0);
                    wait.finish(receive);
                    assertEquals(round, received[0]);
                }
            }
            assertEquals(
                    Comm.PROC_NULL,
                    wait.finish(world.irecv(ints(0), Comm.PROC_NULL, 0)).source());
            wait.finish(Request.of(new CompletableFuture<>().completeOnTimeout(1, 2, TimeUnit.MILLISECONDS)));
        }
    }

    @Test
    void aStageMayTakeTheValueOfItsRequest() {
        ValueRequest<Comm> copying = world.idup();

        try (Comm copy = copying.toFuture().thenApply(_ -> copying.get()).join()) {
            assertEquals(world.size(), copy.size());
        }
    }

    @Test
    void persistentCollectivesCanBeWaitedForInEachWay(Mpi mpi) {
        assumeTrue(mpi.supports(Feature.PERSISTENT_COLLECTIVES));
        try (PersistentRequest sum = world.persistent().allReduce(ints(1), Buf.of(received), Op.SUM)) {
            for (Way wait : ways()) {
                received[0] = 0;
                sum.start();
                wait.finish(sum);
                assertEquals(world.size(), received[0]);
            }
        }
    }

    @Test
    void partitionsCanBeWaitedForInEachWay(Mpi mpi) {
        assumeTrue(mpi.supports(Feature.PARTITIONED));
        try (PartitionedSend send = world.partitionedSendInit(ints(me), 1, next, 0);
                PartitionedReceive receive = world.partitionedRecvInit(Buf.of(received), 1, previous, 0)) {
            for (Way wait : ways()) {
                received[0] = -1;
                PersistentRequest.startAll(send, receive);
                send.ready(0);
                wait.finish(send);
                wait.finish(receive);
                assertEquals(previous, received[0]);
            }
        }
    }

    @Test
    void filesAndWindowsCanBeWaitedForInEachWay(Mpi mpi, @TempDir Path folder) {
        try (MpiFile file = MpiFile.open(mpi.self(), folder.resolve("data"), Mode.CREATE, Mode.READ, Mode.WRITE);
                Window<int[]> window = Window.allocate(world, Type.INT, 1);
                var _ = window.lockAll()) {
            for (Way wait : ways()) {
                int[] large = new int[LARGE];
                wait.finish(file.iwriteAt(0, Buf.of(from(me, LARGE))));
                wait.finish(file.ireadAtAll(0, Buf.of(large)));
                assertArrayEquals(from(me, LARGE), large);

                received[0] = -1;
                wait.finish(window.rget(Buf.of(received), next, 0));
                assertEquals(0, received[0]);
            }
        }
    }
}
