package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Message;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.ThreadLevel;
import io.github.panampi.mpi.pool.TaskPool;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tool.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Messages in jobs that need a start of their own. */
class MessageJobsTest {
    @Matrix.EachShmem
    void aLongMessageStopsAtTheBuffersEndWhenOpenShmemHasStartedTheLibrary(Library library) {
        Job.of(library, ShmemFirst.class).run().assertSuccess();
    }

    @Matrix.EachShmem
    void aShortReceiveMayOutliveAScopeOfOpenShmems(Library library) {
        Job.of(library, OutlivedScope.class).run().assertSuccess();
    }

    static final class OutlivedScope {
        static void main() {
            Mpi.run(mpi -> Shmem.run(shmem -> {
                // On Open MPI, the first receive of a size is an ordinary one.
                for (Scope scope : List.of(mpi.scope(), shmem.scope(), mpi.scope())) {
                    try (scope) {
                        Request _ = mpi.world().irecv(scope.allocate(Type.INT, 4), 0, 1);
                    }
                }
            }));
        }
    }

    static final class ShmemFirst {
        static void main() {
            Shmem.run(_ -> Mpi.run(TooLong::messageStopsAtTheBuffersEnd));
        }
    }

    @Matrix.EachMpi
    void theProgressThreadStartsWhenNeededAndClosingEndsItAndAllWaits(Library library) {
        Job.of(library, ClosesWhileWaiting.class).run().assertSuccess();
    }

    /** The ranks take one thread level each. A second finalize, or a call after it, would fail the job. */
    static final class ClosesWhileWaiting {
        static void main() throws Exception {
            boolean first =
                    Stream.of("OMPI_COMM_WORLD_RANK", "PMI_RANK").anyMatch(name -> "0".equals(System.getenv(name)));
            List<Future<?>> waits = new ArrayList<>();
            try (Mpi mpi = Mpi.open(first ? ThreadLevel.MULTIPLE : ThreadLevel.FUNNELED)) {
                Comm self = mpi.self();
                self.isendRecv(Buf.of(new int[1]), Comm.PROC_NULL, 0, Buf.of(new int[1]), Comm.PROC_NULL, 0)
                        .await();
                mpi.world().barrier();
                assertEquals(0, progressThreads());
                waits.add(self.irecv(Buf.of(new int[1]), 0, 0).toFuture());
                waits.add(Request.of(new CompletableFuture<>()).toFuture());
                assertEquals(1, progressThreads());
                if (first) {
                    FutureTask<?> parked = new FutureTask<>(() -> self.recv(Buf.of(new int[1]), 0, 0));
                    Thread thread = Thread.startVirtualThread(parked);
                    while (thread.getState() != Thread.State.WAITING) {
                        Thread.sleep(1);
                    }
                    waits.add(parked);
                }
            }
            assertEquals(0, progressThreads());
            assertTrue(waits.getFirst().isDone());
            for (Future<?> wait : waits) {
                String message =
                        assertThrows(ExecutionException.class, wait::get).getMessage();
                assertTrue(message.contains("closed"), message);
            }
        }

        private static long progressThreads() {
            return Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().equals("panampi-progress"))
                    .count();
        }
    }

    @Matrix.EachMpi
    void aSmallHeapSurvivesDroppedRequestsAndMessagesThatAreTooLongForIt(Library library) {
        Job.of(library, SmallHeap.class).jvm("-Xmx24m").run().assertSuccess();
    }

    @Test
    void shufflesAndTasksMayTakeMoreBytesThanTheHeapHasRoomFor() {
        Job.of(Matrix.any(), ManyObjects.class).jvm("-Xmx64m").run().assertSuccess();
    }

    static final class ManyObjects {
        static void main() {
            Mpi.run(mpi -> {
                shuffle(mpi.world());
                TaskPool.run(mpi.world(), pool -> {
                    long chars = pool.map(IntStream.range(0, 1_000_000).boxed(), _ -> "x".repeat(100))
                            .mapToLong(String::length)
                            .sum();
                    assertEquals(100_000_000, chars);
                    byte[] captured = new byte[2 << 20];
                    List<CompletableFuture<Integer>> lengths = IntStream.range(0, 44)
                            .mapToObj(_ -> pool.submit(() -> {
                                Thread.sleep(10);
                                return captured.length;
                            }))
                            .toList();
                    lengths.forEach(length -> assertEquals(captured.length, length.join()));
                });
            });
        }

        /** The rows and the result fit in the heap, and a third copy would not. */
        private static void shuffle(Comm world) {
            List<byte[]> rows =
                    Stream.generate(() -> new byte[1000]).limit(22_000).toList();
            assertEquals(
                    rows.size(),
                    world.shuffle(rows, Codec.of(byte[].class), _ -> 1 - world.rank())
                            .size());
        }
    }

    static final class SmallHeap {
        /** Were they kept, the requests of any one kind would fill the heap. */
        private static final int ROUNDS = 100_000;

        static void main() {
            Mpi.run(mpi -> {
                dropRequests(mpi.self());
                try (Scope scope = mpi.scope()) {
                    receiveTooMuch(mpi.world(), scope.allocate(Type.BYTE, 32 << 20));
                }
            });
        }

        private static void dropRequests(Comm self) {
            Buf<int[]> out = Buf.of(new int[100]);
            Buf<int[]> in = Buf.of(new int[100]);
            for (int i = 0; i < ROUNDS; i++) {
                Request _ = self.irecv(in, 0, 1);
                Request _ = self.isend(out, 0, 1);
                Request _ = self.nonblocking().broadcast(out, 0);
                self.batch().isend(out, Comm.PROC_NULL, 0);
            }
        }

        private static void receiveTooMuch(Comm world, Buf<byte[]> large) {
            if (world.rank() == 0) {
                for (int tag = 0; tag < 3; tag++) {
                    world.send(large, 1, tag);
                }
                return;
            }
            assertThrows(OutOfMemoryError.class, () -> world.recvArray(Type.BYTE, 0, 0));
            assertThrows(OutOfMemoryError.class, () -> world.recvObject(Codec.utf8(), 0, 1));
            Message message = world.mprobe(0, Comm.ANY_TAG);
            assertThrows(OutOfMemoryError.class, () -> message.recvArray(Type.BYTE));
            assertEquals(new Status(0, 2, large.byteSize(), false), message.recv(large));
        }
    }

    @Test
    void awaitAllReportsATruncationOnOpenMpi4WithThreadsAndATool() {
        Job.of(Library.OPENMPI4, Watched.class)
                .ranks(1)
                .jvm("-Dpanampi.watchdog=60")
                .run()
                .assertSuccess();
    }

    static final class Watched {
        static void main() {
            List<Long> buffers = new ArrayList<>();
            Tool.install(function -> Optional.of(call -> {
                if (function.name().equals("MPI_Irecv")) {
                    buffers.add(call.transfers().getFirst().bytes());
                }
                call.proceed();
            }));
            try (Mpi mpi = Mpi.open(ThreadLevel.MULTIPLE)) {
                Comm self = mpi.self();
                Request sent = self.isend(Buf.of(new int[50]), 0, 0);
                Request tooShort = self.irecv(Buf.of(new int[1]), 0, 0);
                OnARing.assertTruncates(() -> Request.awaitAll(tooShort, sent));
                Batch batch = self.batch();
                batch.isend(Buf.of(new int[50]), 0, 0);
                batch.irecv(Buf.of(new int[1]), 0, 0);
                OnARing.assertTruncates(batch::awaitAll);
                assertEquals(List.of(4L, 4L), buffers, "A tool sees the true size of each buffer");
            }
        }
    }

    @Matrix.EachShmem
    void onOpenMpiALongMessageArrivesWhileItsSenderIsAwayAndCollectivesStillCannotOverrun(
            Library library, @TempDir Path folder) {
        Result result = Job.of(library, Direct.class)
                .args(folder.resolve("ours").toString())
                .run();
        if (result.status() != 0) {
            Job own = Job.of(library, Direct.class)
                    .args(folder.resolve("own").toString(), "only the first message")
                    .env("OMPI_MCA_pml_ob1_max_rdma_per_request", "4");
            assumeTrue(own.run().status() == 0, "On this machine Open MPI cannot read another process's memory");
        }
        result.assertSuccess();
    }

    static final class Direct {
        private static final int[] DATA = OnARing.from(0, OnARing.LARGE);

        static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                Path receipts = Files.createDirectories(Path.of(args[0]));
                whileTheSenderIsAway(world, receipts.resolve("recv"), into -> world.recv(into, 0, 0));
                if (args.length > 1) {
                    return;
                }
                whileTheSenderIsAway(
                        world,
                        receipts.resolve("matched"),
                        into -> world.mprobe(0, 0).recv(into));
                whileTheSenderIsAway(world, receipts.resolve("exchange"), into -> {
                    world.sendRecvInPlace(into, Comm.PROC_NULL, 0, Comm.ANY_SOURCE, 0);
                });
                // These receives start before the barrier, and so before the send.
                int[] early = new int[DATA.length];
                try (PersistentRequest again = world.recvInit(Buf.of(early), 0, 0)) {
                    for (String way : List.of("early", "persistent")) {
                        Arrays.fill(early, 0);
                        Request started = world.rank() == 0
                                ? again
                                : way.equals("early") ? world.irecv(Buf.of(early), 0, 0) : start(again);
                        whileTheSenderIsAway(world, receipts.resolve(way), into -> {
                            started.await();
                            into.copyFrom(early);
                        });
                    }
                }
                whileTheSenderIsAway(world, receipts.resolve("irecv"), into -> {
                    world.probe(0, 0);
                    world.irecv(into, 0, 0).await();
                });
                intoMemoryThatIsUsedInPlace(world, receipts);
                try (Scope scope = mpi.scope()) {
                    disagreeAboutACount(world, scope.allocate(Type.INT, DATA.length));
                }
            });
        }

        /** These receives start after the barrier, and the send only once they have. */
        private static void intoMemoryThatIsUsedInPlace(Comm world, Path receipts)
                throws IOException, InterruptedException {
            for (String way : List.of("await", "awaitAll", "awaitSome", "start", "batch")) {
                Path started = receipts.resolve(way + " has started");
                whileTheSenderIsAway(world, started, receipts.resolve(way), into -> {
                    Request other = world.irecv(Buf.of(new int[1]), 0, 1);
                    Runnable wait = start(way, world, into.zeroCopy());
                    try (other;
                            Request _ = world.irecv(Buf.of(new int[1]), 0, 2)) {
                        Files.createFile(started);
                        wait.run();
                    }
                });
            }
        }

        private static Runnable start(String way, Comm world, Buf<int[]> into) {
            if (way.equals("batch")) {
                Batch batch = world.batch();
                batch.irecv(into, 0, 0);
                return batch::awaitAll;
            }
            Request receive = way.equals("start") ? start(world.recvInit(into, 0, 0)) : world.irecv(into, 0, 0);
            return switch (way) {
                case "awaitAll" -> () -> Request.awaitAll(receive);
                case "awaitSome" -> () -> Request.awaitSome(List.of(receive));
                default -> receive::await;
            };
        }

        private static Request start(PersistentRequest request) {
            request.start();
            return request;
        }

        private interface Receive {
            void accept(Buf<int[]> into) throws IOException;
        }

        private static void awaitFile(Path file) throws InterruptedException {
            for (int patience = 0; !Files.exists(file); patience++) {
                assertTrue(patience < 3000, "The message waits for its sender: " + file.getFileName());
                Thread.sleep(10);
            }
        }

        private static void whileTheSenderIsAway(Comm world, Path receipt, Receive receive)
                throws IOException, InterruptedException {
            whileTheSenderIsAway(world, receipt.getParent(), receipt, receive);
        }

        private static void whileTheSenderIsAway(Comm world, Path cue, Path receipt, Receive receive)
                throws IOException, InterruptedException {
            world.barrier();
            if (world.rank() == 0) {
                awaitFile(cue);
                Request sent = world.isend(Buf.of(DATA), 1, 0);
                awaitFile(receipt);
                sent.await();
            } else {
                int[] into = new int[DATA.length];
                receive.accept(Buf.of(into));
                Files.createFile(receipt);
                assertArrayEquals(DATA, into);
            }
        }

        private static void disagreeAboutACount(Comm world, Buf<int[]> whole) {
            int half = DATA.length / 2;
            if (world.rank() == 0) {
                world.broadcast(Buf.of(DATA), 0);
            } else {
                OnARing.assertTruncates(() -> world.broadcast(whole.slice(0, half), 0));
                assertArrayEquals(new int[half], whole.slice(half, half).toArray());
            }
        }
    }
}
