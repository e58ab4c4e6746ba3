package io.github.panampi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tests.support.StartedJob;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** {@code panampi run} with each launcher. */
class RunTest {
    @Matrix.EachLauncher
    void argumentsAndInputArriveIntactAndNothingElseIsPrinted(Library library) {
        List<String> arguments = List.of(
                "-n", "two words", "", ":", "@file", "--", "--mca", "\"it's\"", "$HOME;*", "a\nb", "0=x", "--help");
        // More than a pipe holds, and it is there long before rank 0 reads.
        String input = "input ".repeat(50_000) + "\n";

        Result result = Job.viaPanampi(library, Programs.Echo.class)
                .ranks(3)
                .args(arguments.toArray(String[]::new))
                .stdin(input)
                .run()
                .assertSuccess();

        assertThat(result.stdout())
                .isEqualTo(
                        arguments.stream().collect(Collectors.joining(">\n<", "<", ">\n")) + "3 ranks read " + input);
    }

    @Matrix.EachLauncher
    void theJobsStatusIsKept(Library library) {
        Job.viaPanampi(library, Programs.Leaver.class).run().assertStatus(3);
    }

    @Matrix.EachLauncher
    void aSignalToTheCommandEndsTheJobWithOneMessage(Library library) {
        try (StartedJob job = Job.viaPanampi(library, Programs.Waiter.class).start()) {
            job.awaitLine("rank 0 is");
            job.awaitLine("rank 1 is");
            job.signal("TERM");

            Result result = job.finish().assertStatus(143);
            assertThat(result.stderr()).isEqualTo("panampi: SIGTERM received; ending the job\n");
            assertThat(result.lines()).allMatch(line -> line.startsWith("rank "));
        }
    }

    @Matrix.EachLauncher
    void aKilledRankIsNamedWithItsSignal(Library library) {
        try (StartedJob job = Job.viaPanampi(library, Programs.Waiter.class).start()) {
            job.signal("KILL", Long.parseLong(job.awaitLine("rank 1 is (\\d+)").group(1)));

            Result result = job.finish().assertStatus(137).assertPrintedOnce("panampi:");
            assertThat(result.stderr()).containsPattern("rank 1 on \\S+ was killed by SIGKILL");
            assertThat(result.output()).doesNotContain("BAD TERMINATION");
        }
    }

    @Test
    void hydraDoesNotWaitForARankThatFailedBeforeOpeningMpi() {
        Job.of(Matrix.only(Library.MPICH5), Programs.Absentee.class).run().assertStatus(4);
    }

    @Test
    void spawningOnOpenMpiNeedsOneOptionWhichTheRefusalNames() {
        Library library = Matrix.only(Library.OPENMPI5);

        Result refused = Job.of(library, Programs.Spawner.class).ranks(1).run();
        Result allowed = Job.viaPanampi(library, Programs.Spawner.class, "--spawn")
                .ranks(1)
                .run();

        refused.assertFailure().assertPrintedOnce("panampi run --spawn");
        assertThat(allowed.assertStatus(0).lines()).containsExactly("met", "met");
    }

    @Test
    void ranksAreNotToldThatAllAreJavaWhenTheLauncherAddsAnotherProgram() {
        JavaJob job = new JavaJob(Matrix.any().installation(), 1);
        assertThat(job.processBuilder().command()).anyMatch(word -> word.contains("allRanksJava"));

        job.launcherOptions(List.of("-n", "1", "./c_rank", ":"));

        assertThat(job.processBuilder().command()).noneMatch(word -> word.contains("allRanksJava"));
    }

    @Test
    void taggedOutputHasWholeLinesAndKeepsTheStatus() {
        Result result = Job.viaPanampi(Matrix.any(), Programs.Settings.class, "--tag-output")
                .ranks(1)
                .jvm("-Dstatus=9")
                .args("PANAMPI_RANK")
                .run()
                .assertStatus(9);

        assertThat(result.stdout()).isEqualTo("[0] PANAMPI_RANK=0\n");
        assertThat(result.stderr().lines()).contains("[0] no newline");
    }

    @Test
    void optionsReachTheRanksAndTheUsersOwnSettingsStay() {
        Result result = Job.viaPanampi(
                        Matrix.any(), Programs.Settings.class, "--threads", "multiple", "--watchdog", "7")
                .ranks(1)
                .jvm("-Dmine=a b=c")
                .env("UCX_TLS", "self")
                .args("panampi.threads", "panampi.watchdog", "mine", "UCX_TLS")
                .run()
                .assertSuccess();

        assertThat(result.lines())
                .containsExactly("panampi.threads=multiple", "panampi.watchdog=7", "mine=a b=c", "UCX_TLS=self");
    }

    @Test
    void aHostListLiftsTheSharedMemorySettingsAndLauncherOptionsPassThrough() {
        Library library = Matrix.any();
        String[] export = library.hasShmem()
                ? new String[] {"-L-host", "-Llocalhost:1", "-L-x", "-LMINE=yes"}
                : new String[] {"--hosts", "localhost:1", "-L-genv", "-LMINE", "-Lyes"};

        Result result = Job.viaPanampi(library, Programs.Settings.class, export)
                .ranks(1)
                .withoutEnv("UCX_TLS")
                .args("UCX_TLS", "MINE")
                .run()
                .assertSuccess();

        assertThat(result.lines()).containsExactly("UCX_TLS=null", "MINE=yes");
    }

    @Test
    void onlyTheChosenRankWaitsForADebuggerAndSigintEndsTheJob() {
        try (StartedJob job = Job.viaPanampi(Matrix.any(), Programs.Settings.class, "--tag-output", "--debug", "1:0")
                .args("PANAMPI_RANK")
                .start()) {
            job.awaitLine("\\[1] Listening for transport dt_socket");
            job.awaitLine("\\[0] PANAMPI_RANK=0");
            job.signal("INT");

            Result result = job.finish().assertStatus(130).assertPrintedOnce("SIGINT received");
            assertThat(result.stdout()).doesNotContain("PANAMPI_RANK=1");
        }
    }
}
