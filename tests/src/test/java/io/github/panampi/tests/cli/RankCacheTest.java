package io.github.panampi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The AOT cache that {@code panampi run} keeps for the ranks. */
class RankCacheTest {
    private static final String TEST_CLASSES =
            Project.root().resolve("tests/target/test-classes").toString();

    @TempDir
    Path cache;

    /** Says whether it was given a cache, and whether the JVM shares classes. */
    static final class Witness {
        private Witness() {}

        static void main() {
            boolean given = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                    .anyMatch(option -> option.startsWith("-XX:AOTCache="));
            boolean sharing = System.getProperty("java.vm.info").contains("sharing");
            Mpi.run(_ -> System.out.println("given " + given + ", sharing " + sharing));
        }
    }

    @Test
    void theFirstRunMakesACacheWhichOnlyJobsThatFitGetAndWhoseLossDoesNoHarm() throws IOException {
        assertThat(run("-J-Xmx1g", "-cp", TEST_CLASSES)).isEqualTo("given true, sharing true\n");
        List<Path> caches;
        try (Stream<Path> files = Files.list(cache.resolve("panampi/ranks"))) {
            caches = files.toList();
        }
        assertThat(caches).hasSize(1);

        assertThat(run("-J-XX:+UseZGC", "-cp", TEST_CLASSES)).startsWith("given false");
        assertThat(run("-cp", Project.classPath())).startsWith("given false");

        byte[] whole = Files.readAllBytes(caches.getFirst());
        Files.delete(caches.getFirst());
        Files.write(caches.getFirst(), Arrays.copyOf(whole, whole.length / 2));
        assertThat(run("-cp", TEST_CLASSES)).isEqualTo("given true, sharing false\n");
    }

    @Test
    void aCacheFolderThatCannotBeMadeDoesNotStopAJob() throws IOException {
        Files.createFile(cache.resolve("panampi"));

        assertThat(run("-cp", TEST_CLASSES)).startsWith("given false");
    }

    /** It goes around the script, which would build the jars when it may make caches. */
    private String run(String... options) {
        Path target = Project.root().resolve("tools/cli/target");
        return Job.command(List.of(JavaJob.java().toString(), "-XX:TieredStopAtLevel=1"))
                .args("-cp", target.resolve("panampi-cli.jar") + ":" + target.resolve("lib/*"))
                .args("io.github.panampi.cli.Panampi", "run", "-n", "1")
                .args("--mpi", Matrix.any().file().toString())
                .args(options)
                .args(Witness.class.getName())
                .env("PANAMPI_NO_BUILD", "")
                .env("XDG_CACHE_HOME", cache.toString())
                .run()
                .assertSuccess()
                .stdout();
    }
}
