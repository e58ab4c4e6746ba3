package io.github.panampi.tests.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.Abi;
import io.github.panampi.tests.shmem.AllChapters;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each sample once, at a size that suits an emulated processor. Each checks its own result. */
class EverySampleCheck {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private static final List<String> OF_MPI = List.of(
            "Hello",
            "Ring",
            "Heat 13 30",
            "Diffusion 20",
            "Checkpoint",
            "ConjugateGradient 20",
            "SampleSort 5000",
            "HashJoin 5000",
            "KMeans 30000",
            "Sweep 44",
            "Mailboxes",
            "WordCount words.txt");
    private static final List<String> OF_SHMEM =
            List.of("ShmemRing", "RawShmemRing", "Gups", "HashTable", "MpiAndShmem");

    static Stream<Arguments> ofMpi() {
        return Matrix.mpi().stream()
                .flatMap(library -> Stream.concat(OF_MPI.stream(), Stream.of("Fourier"))
                        .filter(sample -> !sample.equals("Fourier") || library.abi() == Abi.OPEN_MPI)
                        .map(sample -> Arguments.of(sample, library)));
    }

    static Stream<Arguments> ofShmem() {
        return Matrix.shmem().stream()
                .flatMap(library -> OF_SHMEM.stream().map(sample -> Arguments.of(sample, library)));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("ofMpi")
    void aSampleOfMpiEndsWell(String sample, Library library, @TempDir Path folder) throws IOException {
        endsWell(sample, library, folder);
    }

    @ParameterizedTest(name = "{0} on {1}", allowZeroInvocations = true)
    @MethodSource("ofShmem")
    void aSampleOfOpenShmemEndsWell(String sample, Library library, @TempDir Path folder) throws IOException {
        endsWell(sample, library, folder);
    }

    private static void endsWell(String sample, Library library, Path folder) throws IOException {
        Files.writeString(folder.resolve("words.txt"), "one word, and one more\n");
        List<String> words = List.of(sample.split(" "));
        Job job = Job.of(library, "io.github.panampi.samples." + words.getFirst());
        words.subList(1, words.size()).forEach(job::args);

        assertThat(job.directory(folder).timeout(LIMIT).run().assertStatus(0).lines())
                .isNotEmpty();
    }

    @Matrix.EachShmem
    void theChaptersOfOpenShmemPass(Library library) {
        assertThat(Job.of(library, AllChapters.class)
                        .timeout(LIMIT)
                        .run()
                        .assertStatus(0)
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.contains(" passed "));
    }
}
