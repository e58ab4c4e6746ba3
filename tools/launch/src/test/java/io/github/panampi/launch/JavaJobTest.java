package io.github.panampi.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launchers' command lines. Nothing is started. */
class JavaJobTest {
    private final Installation openMpi;
    private final Installation mpich;

    JavaJobTest(@TempDir Path folder) throws IOException {
        Prefix prefix = new Prefix(folder);
        prefix.file("bin/mpirun");
        prefix.file("bin/mpiexec.hydra");
        openMpi = Installations.at(prefix.file("lib/libmpi.so.40"));
        mpich = Installations.at(prefix.file("lib/libmpi.so.12"));
    }

    private static List<String> command(JavaJob job) {
        return job.processBuilder().command();
    }

    @Test
    void theRanksGetTheLibraryThenTheOptionsThenTheProgram() {
        JavaJob job = new JavaJob(mpich, 3)
                .jvmOptions(List.of("-Da=b c"))
                .jvmOption(1, "-ea")
                .main("classes", "Main", List.of("", "options"));

        assertThat(command(job))
                .startsWith(mpich.launcherProgram().orElseThrow().toString(), "-n", "3")
                .containsSubsequence("=" + JavaJob.java(), "=-Dpanampi.library=" + mpich.library())
                .endsWith("=-Da=b c", "1=-ea", "program", "=-cp", "=classes", "=Main", "=", "=options");
    }

    @Test
    void eachLauncherGetsTheHostsInItsOwnWords() {
        List<String> hosts = List.of("a:2", "b");

        assertThat(command(new JavaJob(openMpi, 3).hosts(hosts))).containsSequence("--host", "a:2,b");
        assertThat(command(new JavaJob(mpich, 3).hosts(hosts))).containsSequence("-hosts", "a:2,b");
    }

    @ParameterizedTest
    @CsvSource({
        "--verbose, true, true",
        "--bind-to core, false, true",
        "--map-by slot:PE=2, false, true",
        "--map-by :OVERSUBSCRIBE, true, false"
    })
    void openMpiUnbindsAndOversubscribesUnlessTheUserHasChosen(
            String options, boolean unbinds, boolean oversubscribes) {
        List<String> command = command(new JavaJob(openMpi, 2).launcherOptions(List.of(options.split(" ", -1))));

        assertThat(command.contains("none")).isEqualTo(unbinds);
        assertThat(command.contains("--oversubscribe")).isEqualTo(oversubscribes);
    }

    @ParameterizedTest
    @CsvSource({"-f", "-H", "--hostfile", "-machinefile", "--app", "--f", "-f=file", "-machines", "-rmk"})
    void anOptionThatMayNameOtherHostsLiftsTheSettingsForOne(String option) {
        for (Installation installation : List.of(mpich, openMpi)) {
            assertThat(command(new JavaJob(installation, 1000, Map.of()).launcherOptions(List.of(option, "file"))))
                    .noneMatch(word -> word.startsWith("ours:") && !word.startsWith("ours:AS_ROOT"));
        }
    }

    @Test
    void ranksAreNotToldThatAllAreJavaWhenTheLauncherAddsAnotherProgram() {
        JavaJob job = new JavaJob(mpich, 1);
        assertThat(command(job)).anyMatch(word -> word.contains("allRanksJava"));

        job.launcherOptions(List.of("-n", "1", "./c_rank", ":"));

        assertThat(command(job)).noneMatch(word -> word.contains("allRanksJava"));
    }

    @Test
    void ranksSendNoticesOnlyToACommandThatGetsTheirOutputUnchanged() {
        assertThat(command(new JavaJob(openMpi, 1).attended())).contains("notices");
        assertThat(command(new JavaJob(openMpi, 1))).doesNotContain("notices");
        assertThat(command(new JavaJob(openMpi, 1).attended().launcherOptions(List.of("--tag-output"))))
                .doesNotContain("notices");
    }
}
