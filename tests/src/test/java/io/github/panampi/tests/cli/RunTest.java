package io.github.panampi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tests.support.StartedJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        Job.viaPanampi(library, Programs.Leaver.class)
                .withoutEnv("PANAMPI_CORES")
                .run()
                .assertStatus(3);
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
    void aKilledRankIsNamedWithItsSignalAndLeavesNoSharedMemory(Library library) {
        try (StartedJob job = Job.viaPanampi(library, Programs.Waiter.class)
                .withOwnSharedMemory("256m")
                .start()) {
            job.signal("KILL", Long.parseLong(job.awaitLine("rank 1 is (\\d+)").group(1)));

            Result result = job.finish().assertStatus(137).assertPrintedOnce("panampi:");
            assertThat(result.stderr()).containsPattern("rank 1 on \\S+ was killed by SIGKILL");
            assertThat(result.output()).doesNotContain("BAD TERMINATION");
            assertThat(result.lines()).noneMatch(line -> line.startsWith("left"));
        }
    }

    @Test
    void hydraDoesNotWaitForARankThatFailedBeforeOpeningMpi() {
        Job.of(Matrix.only(Library.MPICH5), Programs.Absentee.class)
                .args("4")
                .run()
                .assertStatus(4);
    }

    @Matrix.EachLauncher
    void aRankThatEndsWellWithoutOpeningIsNamedAndEndsTheJob(Library library) {
        Result result = Job.viaPanampi(library, Programs.Absentee.class)
                .args("0")
                .withOwnSharedMemory("256m")
                .run();

        result.assertStatus(1).assertPrintedOnce("panampi:").assertPrintedOnce("rank 1 ended without opening");
        assertThat(result.stdout()).isEmpty();
    }

    @Matrix.EachLauncher
    void aRankThatHaltsWithZeroIsNamedAndFailsTheJob(Library library) {
        Result result = Job.of(library, Programs.Halter.class)
                // Two of the launchers get the rank's script as an older bash runs it.
                .env("BASH_COMPAT", library.hasShmem() ? "50" : "")
                .run()
                .assertStatus(1);

        assertThat(result.stderr()).containsPattern("panampi: rank 1 on \\S+ ended with status 0 before closing");
    }

    @Matrix.EachLauncher
    void controlCLetsTheRanksFinishTheirHooks(Library library) {
        try (StartedJob job = Job.viaPanampi(library, Programs.Checkpointer.class)
                .inScript("exec setsid \"$@\"")
                .start()) {
            job.awaitLine("rank 0 is");
            job.awaitLine("rank 1 is");
            job.signalGroup("INT");

            Result result = job.finish().assertStatus(130);
            assertThat(result.stderr()).isEqualTo("panampi: SIGINT received; ending the job\n");
            assertThat(result.lines()).filteredOn("saved"::equals).hasSize(2);
        }
    }

    /** Open MPI 5's ranks are the ones that do not end by themselves. */
    @Test
    void killingTheCommandWithItsLauncherLeavesNoRankAndNoSharedMemory() throws IOException {
        Job waiting = Job.viaPanampi(Matrix.only(Library.OPENMPI5), Programs.Waiter.class);
        try (StartedJob job = waiting.inScript("exec setsid \"$@\"").start()) {
            job.awaitLine("rank 0 is");
            List<Path> files =
                    Files.readAllLines(Path.of(
                                    "/proc", job.awaitLine("rank 1 is (\\d+)").group(1), "maps"))
                            .stream()
                            .filter(line -> line.contains("/dev/shm/") && !line.endsWith("(deleted)"))
                            .map(line -> Path.of(line.substring(line.indexOf("/dev/shm/"))))
                            .toList();
            job.signalGroup("KILL");

            job.finish().assertStatus(137);
            assertThat(files).isNotEmpty().noneMatch(Files::exists);
        }
    }

    @Matrix.EachLauncher
    void aReaderThatLeavesEndsTheJobQuietly(Library library) {
        Result result = Job.viaPanampi(library, Programs.Flood.class)
                .ranks(1)
                .inScript("set -o pipefail; \"$@\" | head -n 1")
                .run()
                .assertStatus(141);

        assertThat(result.output()).isEqualToIgnoringNewLines("flood");
    }

    @Matrix.EachLauncher
    void longInputReachesRankZeroThroughTheLauncherOfAJobWithHosts(Library library) {
        String input = IntStream.range(0, 100_000).mapToObj(Integer::toString).collect(Collectors.joining("\n"));

        Result result = Job.viaPanampi(library, Programs.Checksum.class, "--hosts", "localhost:2")
                .stdin(input)
                .run()
                .assertSuccess();

        assertThat(result.stdout()).isEqualTo(input.hashCode() + "\n");
    }

    @Test
    void ranksThatReachHydraOverAPortGetTheirNumbersAndLongInput() {
        String input = "input ".repeat(50_000);

        Result result = Job.viaPanampi(Matrix.only(Library.MPICH5), Programs.Checksum.class, "-L-pmi-port")
                .stdin(input)
                .run()
                .assertSuccess();

        assertThat(result.stdout()).isEqualTo(input.hashCode() + "\n");
    }

    @Test
    void theRanksOfAHostShareItsMemoryUnlessTheUserHasChosen(@TempDir Path folder) throws IOException {
        long quarter = heapSizes(1, job -> job).getFirst();
        Path file = Files.writeString(folder.resolve("flags"), "MaxRAMPercentage=25");

        assertThat(heapSizes(6, job -> job)).hasSize(6).allMatch(heap -> heap <= 29L << 30 && heap < quarter);
        assertThat(heapSizes(4, job -> job.jvm("-XX:Flags=" + file))).allMatch(heap -> heap >= quarter);
        assertThat(heapSizes(4, job -> job.env("JAVA_TOOL_OPTIONS", "-XX:MaxRAMPercentage=25")))
                .allMatch(heap -> heap >= quarter);
        assertThat(heapSizes(4, job -> job.env("JDK_JAVA_OPTIONS", "-Xmx64m"))).allMatch(heap -> heap <= 64 << 20);
    }

    private static List<Long> heapSizes(int ranks, UnaryOperator<Job> settings) {
        Job job = Job.of(Matrix.any(), Programs.HeapSize.class).ranks(ranks).asShipped();
        return settings.apply(job).run().assertStatus(0).lines().stream()
                .map(Long::valueOf)
                .toList();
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

    @Matrix.EachLauncher
    void aPromptShowsBeforeItsLineEnds(Library library) {
        assertThat(prompt(library)).isEqualTo("Name: hello\n");
    }

    @Test
    void aTaggedPromptShowsBeforeItsLineEndsAndKeepsOneTag() {
        assertThat(prompt(Matrix.mpi().getFirst(), "--tag-output")).isEqualTo("[0] Name: hello\n");
    }

    /** The program ends its line only once the reader has seen the prompt. */
    private static String prompt(Library library, String... options) {
        return Job.viaPanampi(library, Programs.Prompter.class, options)
                .ranks(1)
                .inScript(
                        "set -o pipefail; \"$@\" | { IFS= read -rd : start; touch seen; printf %s: \"$start\"; cat; }")
                .run()
                .assertSuccess()
                .stdout();
    }

    @Matrix.EachLauncher
    void aLauncherThatIsNotKnownGetsTheJobAndAllItsInput(Library library, @TempDir Path folder) throws IOException {
        Path script = folder.resolve("site-launcher");
        Files.writeString(script, "#!/bin/sh\necho wrapped\nexec '" + library.launcher() + "' \"$@\"\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        String input = "input ".repeat(50_000);
        Result result = Job.viaPanampi(library, Programs.Checksum.class, "--launcher", script.toString())
                .ranks(1)
                .stdin(input)
                .run();
        assertThat(result.assertSuccess().lines()).containsExactly("wrapped", Integer.toString(input.hashCode()));
    }

    @Test
    void optionsReachTheRanksAndTheUsersOwnSettingsStay() {
        Result result = Job.viaPanampi(
                        Matrix.any(), Programs.Settings.class, "--threads", "multiple", "--watchdog", "7")
                .ranks(1)
                .jvm("-Dmine=a b=c")
                .env("UCX_TLS", "self")
                .env("state", "Texas")
                .env("options", "a b")
                .args("panampi.threads", "panampi.watchdog", "mine", "UCX_TLS", "state", "options")
                .run()
                .assertSuccess();

        assertThat(result.lines())
                .containsExactly(
                        "panampi.threads=multiple",
                        "panampi.watchdog=7",
                        "mine=a b=c",
                        "UCX_TLS=self",
                        "state=Texas",
                        "options=a b");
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
                .args("panampi.script.settings", "MINE")
                .run()
                .assertSuccess();

        assertThat(result.lines()).contains("MINE=yes").noneMatch(line -> line.contains("TRANSPORTS"));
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
