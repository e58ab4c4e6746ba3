package io.github.panampi.tests.p2p;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Long arrays are used in place where the collector allows it, and never keep the collector waiting. */
class PinnedArraysTest {
    private static final int MIB = 1 << 17;

    private static double[] filled(int length, double value) {
        double[] array = new double[length];
        Arrays.fill(array, value);
        return array;
    }

    private static void assertFilled(double[] array, double value) {
        assertThat(Arrays.stream(array).allMatch(each -> each == value))
                .as("all are " + value)
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:-CheckJNICalls, -XX:+UseG1GC, true, -XX:+UseSerialGC, false",
        "-XX:-CheckJNICalls, -XX:+UseShenandoahGC, true, -XX:+UseZGC, false",
        "-XX:-CheckJNICalls, -XX:+UseG1GC, true, -XX:+UseParallelGC, false",
        "-Xcheck:jni, -XX:+UseG1GC, false, -XX:+UseShenandoahGC, false"
    })
    void theCollectorRunsDuringAReceive(
            String check, String first, boolean firstPins, String second, boolean secondPins, @TempDir Path folder) {
        List<String> lines = Job.of(Matrix.any(), Collecting.class)
                .jvm("-XX:+UseG1GC", "-XX:-UseG1GC", check)
                .jvmOfRank(0, first)
                .jvmOfRank(1, second)
                .directory(folder)
                .run()
                .assertSuccess()
                .lines();

        assertThat(lines).contains("rank 0 pins: " + firstPins, "rank 1 pins: " + secondPins);
    }

    static final class Collecting {
        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                for (int receiver = 0; receiver < 2; receiver++) {
                    Path collected = Path.of("collected-" + receiver);
                    if (world.rank() == receiver) {
                        receiveWhileCollecting(world, collected);
                    } else {
                        while (!Files.exists(collected)) {
                            Thread.sleep(1);
                        }
                        world.send(Buf.of(filled(MIB / 16, 7)), receiver, 0);
                    }
                }
                double[] seen = new double[MIB];
                Request receive = world.irecv(Buf.of(seen).zeroCopy(), world.rank(), 1);
                world.send(Buf.of(filled(MIB, 3)), world.rank(), 1);
                while (receive.peek().isEmpty()) {
                    Thread.sleep(1);
                }
                System.out.println("rank " + world.rank() + " pins: " + (seen[0] == 3));
                receive.await();
                assertFilled(seen, 3);
            });
        }

        /** The peer sends only after the collections. */
        private static void receiveWhileCollecting(Comm world, Path collected) throws Exception {
            Thread receiver = Thread.currentThread();
            FutureTask<Path> collector = new FutureTask<>(() -> {
                while (Arrays.stream(receiver.getStackTrace())
                        .noneMatch(frame -> frame.getClassName().matches(".*Calls.P?MPI_(Recv|Probe)"))) {
                    Thread.sleep(Duration.ofMillis(1));
                }
                System.gc();
                System.gc();
                return Files.createFile(collected);
            });
            new Thread(collector).start();
            double[] array = new double[MIB / 16];
            world.recv(Buf.of(array), 1 - world.rank(), 0);
            collector.get();
            assertFilled(array, 7);
        }
    }

    @Matrix.EachMpi
    void cancelledAndDroppedRequestsLetGoAndANearlyFullHeapGoesOn(Library library) {
        Job.of(library, Crowded.class).jvm("-Xmx64m").run().assertSuccess();
    }

    static final class Crowded {
        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                int peer = 1 - world.rank();
                // Together these arrays are several times the heap.
                double[] into = new double[MIB];
                for (int i = 0; i < 100; i++) {
                    Request never = world.irecv(Buf.of(new double[MIB]).zeroCopy(), peer, 1);
                    never.cancel();
                    assertThat(never.await().cancelled()).isTrue();
                    var _ = world.isend(Buf.of(filled(MIB, i)).zeroCopy(), peer, 2);
                    world.recv(Buf.of(into), peer, 2);
                    assertFilled(into, i);
                    world.barrier();
                }
                receiveIntoScatteredArrays(world, peer);
            });
        }

        /** The arrays lie all over a heap that is three quarters full, and must not keep it from being compacted. */
        private static void receiveIntoScatteredArrays(Comm world, int peer) {
            List<byte[]> ballast = new ArrayList<>();
            List<double[]> arrays = new ArrayList<>();
            List<Request> receives = new ArrayList<>();
            for (int i = 0; i < 120; i++) {
                arrays.add(new double[MIB / 128]);
                receives.add(world.irecv(Buf.of(arrays.getLast()).zeroCopy(), peer, i));
                for (int j = 0; j < 60; j++) {
                    byte[] block = new byte[16 << 10];
                    if (j % 5 == 0) {
                        ballast.add(block);
                    }
                }
            }
            for (int i = 0; i < arrays.size(); i++) {
                world.send(Buf.of(filled(MIB / 128, i)), peer, i);
            }
            Request.awaitAll(receives);
            for (int i = 0; i < arrays.size(); i++) {
                assertFilled(arrays.get(i), i);
            }
            assertThat(ballast).hasSize(120 * 12);
        }
    }

    /** UCX watches memory by default only on a host with a device that would register it. */
    @Test
    void ucxHearsOfAShrinkingHeapAndLaterMessagesAreRight() {
        Job.of(Matrix.only(Library.MPICH5), Shrinking.class)
                .asShipped()
                .env("UCX_MEM_EVENTS", "yes")
                .jvm("-Xms8m", "-Xmx512m")
                .args(Gcc.sharedObject("p2p/unmapped.c").toString())
                .run()
                .assertSuccess();
    }

    static final class Shrinking {
        private static final int LENGTH = 32 * MIB;

        public static void main(String[] args) {
            Mpi.run(mpi -> {
                SymbolLookup listener = SymbolLookup.libraryLookup(Path.of(args[0]), Arena.global());
                assertThat((int) Libc.call(listener.findOrThrow("listen_to_ucx"), 0, 0, 0))
                        .isZero();
                for (int round = 0; round < 3; round++) {
                    exchange(mpi.world(), round);
                    long before = Libc.call(listener.findOrThrow("unmapped_bytes"), 0, 0, 0);
                    System.gc();
                    // The collector gives memory back in a thread of its own.
                    while (Libc.call(listener.findOrThrow("unmapped_bytes"), 0, 0, 0) - before < 8L * LENGTH) {
                        Thread.sleep(1);
                    }
                }
            });
        }

        private static void exchange(Comm world, int round) {
            int peer = 1 - world.rank();
            double[] in = new double[LENGTH];
            world.sendRecv(Buf.of(filled(LENGTH, round + world.rank())), peer, 0, Buf.of(in), peer, 0);
            assertFilled(in, round + peer);
            world.allReduceInPlace(Buf.of(in), Op.SUM);
            assertFilled(in, 2 * round + 1);
        }
    }
}
