package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class NativeToolsTest {
    private static final Path DEBIAN = Path.of("/usr/lib/x86_64-linux-gnu");

    static String counter(Library library) {
        return Gcc.sharedObject("tools/count_mpi.c", library).toString();
    }

    @Matrix.EachMpi
    void aPreloadedToolSeesEachCallOnceAndNoHousekeeping(Library library) {
        Result result = Job.viaPanampi(library, Talker.class, "--preload", counter(library))
                .run();

        assertThat(result.assertSuccess().lines())
                .containsExactlyInAnyOrder(
                        "native 0: Init_thread=1 Send=1 Barrier=7 Allreduce=1 Comm_dup=1 Comm_free=1 Finalize",
                        "native 1: Init_thread=1 Recv=1 Barrier=7 Allreduce=1 Comm_dup=1 Comm_free=1 Finalize");
    }

    @Matrix.EachShmem
    void aToolThatCommunicatesInFinalizeOutlivesMain(Library library) {
        Path tool = Gcc.sharedObject(
                "tools/late_shmem.c",
                "-I" + library.shmemIncludeDir(),
                library.shmemFile().toString(),
                "-Wl,-rpath," + library.shmemFile().getParent());

        Result result = Job.viaPanampi(library, NeverCloses.class, "--preload", tool.toString())
                .run();

        assertThat(result.assertSuccess().lines())
                .containsExactlyInAnyOrder(
                        "all PEs: 2 inits, 4 barriers, 10 additions", "PE 0 finalized", "PE 1 finalized");
    }

    @Test
    void ezTraceRecordsSevenBarriersOnEachOfTwoRanks() {
        Library library = Matrix.only(Library.OPENMPI4);
        Path module = DEBIAN.resolve("libeztrace-openmpi.so");
        assumeTrue(Files.exists(module) || "true".equals(System.getenv("CI")), "scripts/test installs EZTrace");

        // EZTrace crashes any program with a long command line, so the tests' whole class path will not do.
        String classes = Project.root().resolve("tests/target/test-classes").toString();
        Result traced = Job.panampi("run", "-n", "2", "--mpi", library.file().toString())
                .args("--preload", module.toString(), "-cp", classes, Talker.class.getName())
                .env("EZTRACE_TRACE", "openmpi")
                .run()
                .assertStatus(0);

        Result events = Job.command(List.of("sh", "-c", "otf2-print $(find . -name '*.otf2')"))
                .directory(traced.directory())
                .run();
        assertThat(events.assertStatus(0).lines())
                .filteredOn(line -> line.startsWith("ENTER") && line.contains("MPI_Barrier"))
                .hasSize(14);
    }

    @Test
    void aToolForAnotherMpiIsNamedAsTheCause() {
        String tool = counter(Matrix.only(Library.MPICH5));

        Result result = Job.viaPanampi(Matrix.only(Library.OPENMPI5), Talker.class, "--preload", tool)
                .run();

        assertThat(result.assertFailure().stderr()).contains("A preloaded tool is probably built for another MPI");
    }

    @Test
    void aPreloadThatIsNoLibraryIsRefusedBeforeTheJob() {
        Job.viaPanampi(Matrix.any(), Talker.class, "--preload", "/etc/passwd")
                .run()
                .assertStatus(1)
                .assertPrintedOnce("is not a shared library");
    }

    static final class Talker {
        static void main() {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                for (int i = 0; i < 7; i++) {
                    world.barrier();
                }
                if (world.rank() == 0) {
                    world.send(Buf.of(new int[3]), 1, 0);
                } else {
                    world.recv(Buf.of(new int[3]), 0, 0);
                }
                try (Comm copy = world.dup()) {
                    copy.allReduce(1L, Op.SUM);
                }
            });
        }
    }

    static final class NeverCloses {
        static void main() {
            Shmem shmem = Shmem.open();
            SymLongs counter = shmem.longs(1);
            shmem.barrierAll();
            for (int i = 0; i < 5; i++) {
                counter.fetchAdd(0, 1L, 0);
            }
            shmem.barrierAll();
        }
    }
}
