package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.tests.support.Threads;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Virtual threads and the progress thread, on two ranks. */
public abstract class VirtualThreadChapter extends OnARing {
    /** More threads than there are carriers, so that a wait that held one would hang. */
    private static final int CROWD = Runtime.getRuntime().availableProcessors() + 2;

    private record Started<T>(Thread thread, FutureTask<T> result) {
        static <T> Started<T> of(Callable<T> work) {
            FutureTask<T> result = new FutureTask<>(work);
            return new Started<>(Thread.startVirtualThread(result), result);
        }

        Started<T> parked() throws InterruptedException {
            while (thread.getState() != Thread.State.WAITING && thread.isAlive()) {
                Thread.sleep(1);
            }
            return this;
        }
    }

    @Test
    void tenThousandThreadsEachWaitForTheirOwnMessage() throws Exception {
        List<Started<Integer>> waiting = IntStream.range(0, 10_000)
                .mapToObj(tag -> Started.of(() -> {
                    int[] value = {-1};
                    world.recv(Buf.of(value), previous, tag);
                    return value[0];
                }))
                .toList();
        for (Started<Integer> each : waiting) {
            each.parked();
        }
        world.barrier();
        for (int tag = 0; tag < waiting.size(); tag++) {
            world.send(ints(3 * tag), next, tag);
        }

        for (int tag = 0; tag < waiting.size(); tag++) {
            assertEquals(3 * tag, waiting.get(tag).result.get());
        }
    }

    @Test
    void threadsParkForObjectsAndMayShuffleThem() throws Exception {
        List<Started<String>> waiting = IntStream.range(0, 1000)
                .mapToObj(tag -> Started.of(
                        () -> world.irecvObject(Codec.utf8(), previous, tag).get()))
                .toList();
        waiting.getLast().parked();
        assertEquals(
                List.of(previous),
                Started.of(() -> world.shuffle(List.of(me), Codec.of(Integer.class), _ -> next))
                        .result
                        .get());
        List<Request> sent = IntStream.range(0, waiting.size())
                .mapToObj(tag -> world.isendObject("x".repeat(10 * tag), Codec.utf8(), next, tag))
                .toList();

        for (int tag = 0; tag < waiting.size(); tag++) {
            assertEquals("x".repeat(10 * tag), waiting.get(tag).result.get());
        }
        Request.awaitAll(sent);
        // MPICH may still hold acknowledgements for the peer's sends, which leave only during a call.
        world.barrier();
    }

    @Test
    void everyWayToSendAndReceiveParks() throws Exception {
        List<Started<Boolean>> all = IntStream.range(0, CROWD)
                .mapToObj(i -> Started.of(() -> converse(me == 0 ? i : CROWD - 1 - i)))
                .toList();
        for (Started<Boolean> each : all) {
            assertTrue(each.result.get());
        }
    }

    private boolean converse(int tag) throws InterruptedException {
        int[] large = from(me, LARGE);
        world.sendRecvInPlace(Buf.of(large), next, tag, previous, tag);
        assertArrayEquals(from(previous, LARGE), large);
        if (me == 0) {
            world.send(Buf.of(large), 1, tag);
            world.sendObject("text " + tag, Codec.utf8(), 1, tag);
            world.send(ints(tag), 1, tag, SendMode.SYNCHRONOUS);
        } else {
            assertEquals(4L * LARGE, world.probe(0, tag).bytes());
            assertArrayEquals(from(1, LARGE), world.recvArray(Type.INT, 0, tag));
            assertEquals("text " + tag, world.recvObject(Codec.utf8(), 0, tag));
            assertEquals(
                    tag,
                    world.irecv(ints(0), 0, tag)
                            .await(Duration.ofDays(1))
                            .orElseThrow()
                            .tag());
        }
        Batch batch = world.batch();
        batch.irecv(Buf.of(large), previous, tag);
        batch.isend(Buf.of(from(tag, LARGE)), next, tag);
        batch.awaitAll();
        assertArrayEquals(from(tag, LARGE), large);
        try (Request never = world.irecv(ints(0), me, tag)) {
            List<Request> requests = List.of(never, world.irecv(ints(0), previous, tag));
            Request.awaitAll(world.isend(ints(1), next, tag));
            assertEquals(1, Request.awaitAny(requests).orElseThrow());
            return never.await(Duration.ofMillis(2)).isEmpty();
        }
    }

    @Test
    void blockingCollectivesHoldNoCarrierAndMatchThoseOfPlatformThreads() throws Exception {
        List<Comm> comms = IntStream.range(0, CROWD).mapToObj(_ -> world.dup()).toList();
        if (me == 0) {
            List<Started<Long>> sums = new ArrayList<>();
            for (Comm comm : comms) {
                sums.add(Started.of(() -> sumOn(comm)).parked());
            }
            world.barrier();
            for (Started<Long> sum : sums) {
                assertEquals(3, sum.result.get());
            }
        } else {
            world.barrier();
            comms.reversed().forEach(comm -> assertEquals(3, sumOn(comm)));
        }
        comms.forEach(Comm::close);
    }

    private long sumOn(Comm comm) {
        try (Arena arena = Arena.ofConfined()) {
            Buf<long[]> confined = Buf.of(arena.allocate(8, 8), Type.LONG);
            confined.copyFrom(new long[] {me + 1});
            comm.allReduceInPlace(confined, Op.SUM);
            return confined.toArray()[0];
        }
    }

    @Test
    void anInterruptEndsAWaitAndLosesNoMessage() throws Exception {
        Request pending = world.irecv(ints(0), me, 1);
        Batch batch = world.batch();
        batch.irecv(ints(0), me, 1);
        List<Executable> waits = List.of(
                () -> world.recv(ints(0), me, 0),
                () -> world.recvObject(Codec.utf8(), me, 0),
                () -> world.probe(me, 0),
                () -> world.sendRecv(ints(0), Comm.PROC_NULL, 0, ints(0), me, 0),
                () -> world.send(ints(9), me, 2, SendMode.SYNCHRONOUS),
                pending::await,
                () -> Request.awaitAny(List.of(pending)),
                batch::awaitAll);
        for (Executable wait : waits) {
            Started<Boolean> waiter = Started.of(() -> {
                assertThrows(CancellationException.class, wait);
                return Thread.interrupted();
            });
            waiter.parked().thread.interrupt();
            assertTrue(waiter.result.get());
        }

        int[] value = {0};
        world.sendRecv(ints(7), me, 0, Buf.of(value), me, 0);
        assertEquals(7, value[0]);
        assertArrayEquals(new int[] {9}, world.recvArray(Type.INT, me, 2));
        world.send(ints(1), me, 1);
        world.send(ints(1), me, 1);
        assertFalse(pending.await().cancelled());
        batch.awaitAll();
        assertEquals(Optional.empty(), world.iprobe(me, Comm.ANY_TAG));
    }

    @Test
    void aReceiveThrowsWhenItsScopeIsClosedOrItsMessageIsTooLong(Mpi mpi) throws Exception {
        Scope scope = mpi.scope();
        Buf<int[]> memory = scope.allocate(Type.INT, 1);
        Started<?> orphan =
                Started.of(() -> assertThrows(IllegalStateException.class, () -> world.recv(memory, me, 0)));
        orphan.parked();
        scope.close();
        orphan.result.get();

        Started<?> tooShort = Started.of(() -> {
            assertTruncates(() -> world.recv(ints(0), previous, 1));
            return true;
        });
        world.send(Buf.of(from(me, LARGE)), next, 1);
        tooShort.result.get();
    }

    @Test
    void aStageOfAFutureMayCall() throws Exception {
        var echoed = world.irecv(ints(0), previous, 0).toFuture().thenApply(status -> {
            int[] answer = {-1};
            world.sendRecv(ints(me), status.source(), 1, Buf.of(answer), next, 1);
            return answer[0];
        });
        // A stage of a future that is already complete would run on this thread, before its send.
        world.barrier();
        Threads.each(1, _ -> world.isend(ints(1), next, 0).await());

        assertEquals(next, echoed.get());
    }

    @Test
    void nonblockingTransfersMoveWhileTheProgramMakesNoCall(@TempDir Path own) throws Exception {
        Path folder = Path.of(world.broadcastObject(own.toString(), Codec.utf8(), 0));
        Buf<int[]> large = Buf.of(from(me, 10 * LARGE));
        Batch batch = world.batch();
        List<Callable<Runnable>> starts = List.of(
                () -> world.isend(large, 1, 0)::await,
                () -> {
                    batch.isend(large, 1, 0);
                    return batch::awaitAll;
                },
                () -> world.irecv(large, 1, 0)::await,
                () -> world.nonblocking().allReduceInPlace(large, Op.MAX)::await);
        List<Runnable> answers = List.of(
                () -> world.recv(large, 0, 0),
                () -> world.recv(large, 0, 0),
                () -> world.send(large, 0, 0),
                () -> world.nonblocking().allReduceInPlace(large, Op.MAX).await());
        for (int i = 0; i < starts.size(); i++) {
            Path receipt = folder.resolve("receipt " + i);
            Path started = folder.resolve("started " + i);
            if (me == 0) {
                Runnable finish = starts.get(i).call();
                Files.createFile(started);
                awaitFile(receipt);
                finish.run();
            } else {
                awaitFile(started);
                answers.get(i).run();
                Files.createFile(receipt);
            }
        }
        assertArrayEquals(from(0, 10 * LARGE), large.toArray());
        world.barrier();
    }

    private static void awaitFile(Path file) throws InterruptedException {
        while (!Files.exists(file)) {
            Thread.sleep(2);
        }
    }
}
