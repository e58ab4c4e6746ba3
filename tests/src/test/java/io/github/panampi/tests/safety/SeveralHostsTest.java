package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.samples.Heat;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tests.support.StartedJob;
import io.github.panampi.tests.tools.LinksTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Jobs over TCP across three network namespaces, through {@code panampi run --hosts}. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SeveralHostsTest {
    private static final int CELLS = 256;
    private static final int STEPS = 20;

    @TempDir
    Path folder;

    private Cluster cluster;

    @BeforeEach
    void connect() throws IOException {
        cluster = new Cluster(folder);
        cluster.connect();
    }

    @AfterEach
    void disconnect() {
        cluster.close();
    }

    @Matrix.EachLauncher
    void theHeatSolverMatchesTheSerialSolve(Library library) {
        Cluster.assertSuccess(cluster.job(library, Heat.class)
                        .args(Integer.toString(CELLS), Integer.toString(STEPS))
                        .run())
                .assertPrintedOnce("3 ranks")
                .assertPrintedOnce("every cell matches");

        assertThat(cluster.bytesSentBy(2)).isGreaterThan(2L * STEPS * CELLS * Double.BYTES);
        Await.until(() -> cluster.processes().isEmpty());
    }

    @Test
    void theCheckerHearsFromEveryHost() {
        Result result = cluster.job(Matrix.any(), Circle.class, "--check").run();

        assertThat(result.assertFailure().stderr()).contains("panampi: deadlock", "rank 2 waits for rank 0");
    }

    @Test
    void aToolsLinksToOtherHostsAreSockets() {
        Result result = cluster.job(Matrix.any(), LinksTest.Echo.class).run();

        assertThat(Cluster.assertSuccess(result).lines()).containsExactly("pipe socket socket");
    }

    static final class Circle {
        public static void main(String[] args) {
            Mpi.run(mpi -> mpi.world().recv(Buf.of(new int[1]), (mpi.world().rank() + 1) % 3, 0));
        }
    }

    @Matrix.EachLauncher
    void aCutLinkStallsTheJobUntilItIsMendedAndAKilledRankEndsIt(Library library) throws IOException {
        try (StartedJob job = cluster.job(library, Stepper.class, "--watchdog", "1")
                .directory(folder)
                .start()) {
            long victim = Long.parseLong(job.awaitLine("rank 2 is (\\d+)").group(1));
            job.awaitLine("rank 0 is");

            cluster.setLink(3, false);
            Files.createFile(folder.resolve("cut"));
            job.awaitLine("rank 0 .*MPI_Allgather");
            cluster.setLink(3, true);
            job.awaitLine("rank 0 has heard from everyone");

            assertThat(cluster.processes()).anyMatch(process -> process.pid() == victim);
            ProcessHandle.of(victim).orElseThrow().destroyForcibly();
            Result result = job.finish().assertFailure();
            assertThat(result.stderr()).as("%s", result).contains("rank 2 on 10.77.0.3 was killed by SIGKILL");
        }
        Await.until(() -> cluster.processes().isEmpty());
    }

    static final class Stepper {
        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                // Every pair connects now, since a connection that is first tried during the cut may be given up.
                world.allToAllInPlace(Buf.of(new int[world.size()]));
                world.barrier();
                System.out.println("rank " + world.rank() + " is "
                        + ProcessHandle.current().pid());
                Await.until(() -> Files.exists(Path.of("cut")));
                assertThat(world.allGather(world.rank())).containsExactly(0, 1, 2);
                System.out.println("rank " + world.rank() + " has heard from everyone");
                Await.until(() -> world.rank() != 2);
                world.barrier();
            });
        }
    }
}
