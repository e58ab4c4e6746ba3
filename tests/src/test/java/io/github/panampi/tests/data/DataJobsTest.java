package io.github.panampi.tests.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.launch.Abi;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Window;
import io.github.panampi.samples.Checkpoint;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs a job of its own: restarts, failures and counts of allocation. */
class DataJobsTest {
    @Matrix.EachMpi
    void aCheckpointFromThreeRanksRestartsOnTwo(Library library, @TempDir Path folder) {
        String file = folder.resolve("state 1:2.bin").toString();
        Job.of(library, Checkpoint.class)
                .ranks(3)
                .args(file)
                .run()
                .assertSuccess()
                .assertPrintedOnce("step 0 to step 100 on 3");
        Job.of(library, Checkpoint.class)
                .ranks(2)
                .args(file)
                .run()
                .assertSuccess()
                .assertPrintedOnce("step 100 to step 200 on 2");
    }

    @Matrix.EachMpi
    void deviceMemoryGoesToAGpuAwareLibraryAsItIsAndJavaNeverTouchesIt(Library library) {
        // MPICH's library for the standard ABI has no function to ask.
        Job job = Job.of(library, OnDevice.class)
                .jvm("-Dpanampi.deviceMemory=" + (library.abi() == Abi.STANDARD ? "true" : ""))
                .env("LD_PRELOAD", Gcc.sharedObject("data/device.c", "-ldl").toString());

        assertThat(job.run().assertStatus(0).lines()).containsExactly("done", "done");
    }

    @Test
    void aCheckpointOfAnotherVersionIsRefused(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("state.bin");
        Files.write(
                file,
                ByteBuffer.allocate(32)
                        .order(ByteOrder.nativeOrder())
                        .putLong(0x54504B43_4D4E4150L)
                        .putLong(2)
                        .array());
        Job.of(Matrix.any(), Checkpoint.class)
                .ranks(1)
                .args(file.toString())
                .run()
                .assertFailure()
                .assertPrintedOnce("has version 2");
    }

    @Matrix.EachMpi
    void aRankThatFailsInsideAnEpochAWindowAndAFileEndsTheJob(Library library, @TempDir Path folder) {
        Job.of(library, Failing.class)
                .ranks(2)
                .args(folder.resolve("f").toString())
                .run()
                .assertStatus(1)
                .assertPrintedOnce("gave up");
    }

    @Test
    void putsAndGetsOnAScopesMemoryAllocateNothing() {
        // Open MPI 5 may write a line of its own to stderr for a window.
        Job.of(Matrix.any(), Steady.class).ranks(1).run().assertStatus(0);
    }

    static final class Failing {
        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                try (MpiFile _ = MpiFile.open(world, Path.of(args[0]), Mode.WRITE, Mode.CREATE);
                        Window<int[]> window = Window.allocate(world, Type.INT, 1);
                        Epoch _ = window.fence()) {
                    if (world.rank() == 0) {
                        throw new IOException("gave up");
                    }
                    world.recv(Buf.of(new int[1]), 0, 0);
                }
            });
        }
    }

    static final class Steady {
        private static final int ROUNDS = 20_000;

        public static void main(String[] args) {
            Mpi.run(mpi -> {
                var threads =
                        (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
                Buf<long[]> data = mpi.scope().allocate(Type.LONG, 4);
                try (Window<long[]> window = Window.allocate(mpi.world(), Type.LONG, 4);
                        Epoch _ = window.lockAll()) {
                    long allocated = Long.MAX_VALUE;
                    // The JIT needs some rounds, and more on a busy machine.
                    for (int attempt = 0; attempt < 200 && allocated >= ROUNDS; attempt++) {
                        long before = threads.getCurrentThreadAllocatedBytes();
                        for (int i = 0; i < ROUNDS; i++) {
                            window.put(data, 0, 0);
                            window.flush(0);
                            window.get(data, 0, 0);
                            window.flushAll();
                        }
                        allocated = threads.getCurrentThreadAllocatedBytes() - before;
                    }
                    assertTrue(allocated < ROUNDS, allocated + " bytes in " + ROUNDS + " rounds");
                }
            });
        }
    }
}
