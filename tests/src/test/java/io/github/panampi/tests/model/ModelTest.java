package io.github.panampi.tests.model;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link RandomPrograms} on fixed seeds. {@code scripts/endurance model} runs it on fresh ones. */
class ModelTest {
    @Matrix.EachMpi
    void randomProgramsOnUpToFourRanksAgreeWithPlainJava(Library library, @TempDir Path folder) {
        run(Job.of(library, RandomPrograms.class).ranks(4), folder, 1, 1500);
    }

    /** Nothing tells these ranks that they are all Java's but the launcher. Their collector has every array copied. */
    @Matrix.EachMpi
    void soDoThoseOnTwoRanksUnderTheLibrarysOwnLauncher(Library library, @TempDir Path folder) {
        run(
                Job.viaMpiexec(library, RandomPrograms.class)
                        .jvm("-Dpanampi.library=" + library.file(), "-XX:+UseSerialGC"),
                folder,
                1_000_000,
                1500);
    }

    @Test
    void theCheckerFindsNothingWrongWithThem(@TempDir Path folder) {
        run(Job.of(Matrix.any(), RandomPrograms.class).ranks(3).jvm("-Dpanampi.check=true"), folder, 2_000_000, 300);
    }

    private static void run(Job job, Path folder, long seed, int operations) {

        job.args(folder.toString(), Long.toString(seed), Integer.toString(operations))
                .timeout(Duration.ofMinutes(5));
        try {
            job.run().assertStatus(0).assertPrintedOnce("operations agree with the model");
        } catch (AssertionError failure) {
            throw new AssertionError(failure.getMessage() + "\nThe ranks were last at:\n" + journals(folder), failure);
        }
    }

    private static String journals(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            StringBuilder text = new StringBuilder();
            for (Path file : files.filter(file -> file.toString().endsWith(".txt"))
                    .sorted()
                    .toList()) {
                text.append(Files.readString(file));
            }
            return text.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
