package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tool.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandleProxies;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report finds causes that were planted. Each lies in a method and a region of its own. */
class ExplainingTest {
    private static final long LATE_MILLIS = 800;
    private static final String LINE = "ExplainingTest.java:\\d+";

    @TempDir
    private Path folder;

    private Job profiled(Library library, Class<?> main) {
        return Job.of(library, main).jvm("-Dpanampi.profile=" + folder);
    }

    private String report(String... options) {
        String[] command = Stream.concat(Stream.of("report", folder.toString()), Stream.of(options))
                .toArray(String[]::new);
        return Job.panampi(command).run().assertSuccess().stdout().replaceAll(" +", " ");
    }

    /** Returns the pattern of a row of lines in which a function waited most for a rank. */
    private static String waited(String function, String method, int late) {
        return "\n" + function + " at \\S+\\." + method + "\\(" + LINE + "\\) .* rank " + late + "\n";
    }

    @Test
    void theReportNamesLateRanksPausesSmallMessagesOwnWorkAndAnotherLibrary() {
        Library library = Matrix.any();
        Path other = Gcc.sharedObject("tools/calls_mpi.c", library);
        profiled(library, Planted.class).ranks(3).args(other.toString()).run().assertSuccess();

        assertThat(report())
                .contains("Another library calls MPI or OpenSHMEM: " + other + ". ", "--preload")
                .containsPattern(waited("MPI_Allreduce", "imbalance", 2))
                .containsPattern(waited("MPI_Recv", "lateSender", 1))
                .containsPattern(waited("MPI_Ssend", "lateReceiver", 2))
                .containsPattern("\npanampi's own work [^\n]*(\n.+)*\ncopying ")
                .containsPattern("\npanampi's own work [^\n]*(\n.+)*\nencoding ");
        assertThat(report("--region", "pause"))
                .containsPattern("\\. Ranks 1-2 waited .* at " + LINE
                        + " for .*, which spent .* of that in collector pauses\\.\n")
                .containsPattern(waited("MPI_Barrier", "pause", 0));
        assertThat(report("--region", "small"))
                .containsPattern("\\. Rank 0 spent .* on 200,000 small messages, in MPI_Sendrecv at " + LINE);
    }

    @Matrix.EachShmem
    void aWaitInAnEmulatedReductionIsWaiting(Library library) {
        profiled(library, LateToReduce.class).run().assertSuccess();

        assertThat(report("--region", "reduce")).containsPattern("\n1\\. Rank 1 waited .* at " + LINE + " for rank 0");
    }

    @Test
    void aStoppedJobsProfileHasTheCallInWhichItWasStuck() {
        profiled(Matrix.any(), Stuck.class).run().assertFailure();

        assertThat(report())
                .containsPattern("\n(Rank 0 was|Ranks 0-1 were) stopped in MPI_Recv at " + LINE + ", after ")
                .containsPattern("\nMPI_Recv [12] ");
    }

    static final class Planted {
        private interface Phase {
            void run(Comm world) throws InterruptedException;
        }

        private record Row(long id, String name) {}

        static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                try (Arena arena = Arena.ofConfined()) {
                    var meet = Linker.nativeLinker()
                            .downcallHandle(
                                    SymbolLookup.libraryLookup(Path.of(args[0]), arena)
                                            .findOrThrow("meet"),
                                    FunctionDescriptor.of(ValueLayout.JAVA_INT));
                    assertThat(MethodHandleProxies.asInterfaceInstance(IntSupplier.class, meet)
                                    .getAsInt())
                            .isZero();
                    phase(world, "imbalance", Planted::imbalance);
                    phase(world, "sender", Planted::lateSender);
                    phase(world, "receiver", Planted::lateReceiver);
                }
                phase(world, "pause", Planted::pause);
                phase(world, "small", Planted::smallMessages);
                phase(world, "own", Planted::ownWork);
            });
        }

        private static void phase(Comm world, String name, Phase phase) throws InterruptedException {
            world.barrier();
            try (Region _ = Region.begin(name)) {
                phase.run(world);
            }
        }

        private static void imbalance(Comm world) throws InterruptedException {
            for (int step = 0; step < 4; step++) {
                Thread.sleep(world.rank() == 2 ? LATE_MILLIS / 4 : 0);
                world.allReduce(1L, Op.SUM);
            }
        }

        /** Rank 0 waits for rank 2, which only passes on what rank 1 is late with. */
        private static void lateSender(Comm world) throws InterruptedException {
            Buf<int[]> data = Buf.of(new int[4]);
            if (world.rank() == 1) {
                Thread.sleep(LATE_MILLIS);
            } else {
                world.recv(data, Comm.ANY_SOURCE, Comm.ANY_TAG);
            }
            if (world.rank() != 0) {
                world.send(data, (world.rank() + 1) % 3, 21);
            }
        }

        private static void lateReceiver(Comm world) throws InterruptedException {
            Buf<int[]> data = Buf.of(new int[4]);
            if (world.rank() == 0) {
                world.send(data, 2, 0, SendMode.SYNCHRONOUS);
            } else if (world.rank() == 2) {
                Thread.sleep(LATE_MILLIS);
                world.recv(data, 0, 0);
            }
        }

        private static void pause(Comm world) {
            if (world.rank() == 0) {
                List<int[]> live =
                        IntStream.range(0, 300_000).mapToObj(_ -> new int[1]).toList();
                try {
                    for (long end = System.nanoTime() + LATE_MILLIS * 1_000_000; System.nanoTime() < end; ) {
                        System.gc();
                    }
                } finally {
                    Reference.reachabilityFence(live);
                }
            }
            world.barrier();
        }

        private static void smallMessages(Comm world) {
            Buf<long[]> out = Buf.of(new long[1]);
            Buf<long[]> in = Buf.of(new long[1]);
            for (int i = 0; world.rank() == 0 && i < 200_000; i++) {
                world.sendRecv(out, 0, 0, in, 0, 0);
            }
        }

        private static void ownWork(Comm world) {
            world.isend(Buf.of(new double[100_000]), Comm.PROC_NULL, 0).await();
            world.allGatherObjects(new Row(1, "one"), Codec.of(Row.class));
        }
    }

    static final class LateToReduce {
        static void main() {
            Shmem.run(shmem -> {
                SymLongs mine = shmem.longs(1);
                SymLongs total = shmem.longs(1);
                shmem.world().reduce(mine, total, Reduction.SUM);
                try (Region _ = Region.begin("reduce")) {
                    Thread.sleep(shmem.myPe() == 0 ? 2 * LATE_MILLIS : 0);
                    shmem.world().reduce(mine, total, Reduction.SUM);
                }
            });
        }
    }

    /** Rank 0 stops itself, as a launcher would, but has all the time that it needs. */
    static final class Stuck {
        static void main() {
            Mpi.run(mpi -> {
                Thread main = Thread.currentThread();
                if (mpi.world().rank() == 0) {
                    Thread.ofPlatform().start(() -> stopOnceReceiving(main));
                }
                mpi.world().recv(Buf.of(new int[1]), 1 - mpi.world().rank(), 0);
            });
        }

        private static void stopOnceReceiving(Thread main) {
            List<StackTraceElement> last = List.of();
            for (int unchanged = 0; unchanged < 5; ) {
                LockSupport.parkNanos(100_000_000);
                List<StackTraceElement> stack = List.of(main.getStackTrace());
                boolean receiving =
                        stack.toString().contains(".recv(") && !stack.toString().contains("<clinit>");
                unchanged = receiving && stack.equals(last) ? unchanged + 1 : 0;
                last = stack;
            }
            System.exit(3);
        }
    }
}
