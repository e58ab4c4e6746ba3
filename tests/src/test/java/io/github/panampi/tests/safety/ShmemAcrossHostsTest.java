package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.shmem.AllChapters;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs every OpenSHMEM test with two PEs in one network namespace and a third in another. */
@Tag("long")
class ShmemAcrossHostsTest {
    @TempDir
    Path folder;

    @Matrix.EachShmem
    void everythingWorksOverTcp(Library library) throws IOException {
        try (Cluster cluster = new Cluster(folder)) {
            Result result = run(cluster, library, "self,tcp");

            assertThat(result.lines()).hasSize(3).allMatch(line -> line.matches("PE \\d passed [1-9].* with 0"));
            assertThat(cluster.bytesSentBy(2)).isGreaterThan(10_000_000);
        }
    }

    @Test
    void theSharedTeamAndTheSameHostPathEndAtTheHost() throws IOException {
        try (Cluster cluster = new Cluster(folder)) {
            Result result = run(cluster, Library.OPENMPI5, "self,sm,tcp");

            assertThat(result.lines().stream().map(line -> line.replaceAll(" passed.* with", ":")))
                    .containsExactlyInAnyOrder("PE 0: 1", "PE 1: 1", "PE 2: 0");
        }
    }

    private static Result run(Cluster cluster, Library library, String transports) {
        cluster.connect();
        return Cluster.assertSuccess(cluster.job(
                        library,
                        AllChapters.class,
                        "-L--map-by",
                        "-Lppr:2:node:OVERSUBSCRIBE",
                        "-L-x",
                        "-LUCX_TLS=" + transports)
                .timeout(Duration.ofMinutes(3))
                .run());
    }
}
