package io.github.panampi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.lifecycle.settings.Setting;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Help, mistakes on the command line, the choice of library, and {@code doctor}. */
class CommandTest {
    @Test
    void helpHasExamplesAndTheVersionIsTheBuilds() {
        assertThat(Job.panampi("run", "--help").run().assertSuccess().stdout()).contains("panampi run -n 4 Hello.java");
        assertThat(Job.panampi("--version").run().assertSuccess().stdout()).matches("panampi \\d+\\.\\d+\\.\\d+\\S*\n");
    }

    @Test
    void theCommandStartsWithACollectorThatTheUserHasChosenForAllJvms() {
        Result result = Job.panampi("completion")
                .env("JAVA_TOOL_OPTIONS", "-XX:+UseZGC")
                .run();

        assertThat(result.assertStatus(0).stdout()).startsWith("#!").contains("--tag-output");
    }

    /** The script drops the rehearsal's output, so a mistake there would only show as slower starts. */
    @ParameterizedTest
    @ValueSource(strings = {"compiled", "source"})
    void theRehearsalForTheCommandsCacheRuns(String kind, @TempDir Path work) {
        Path target = Project.root().resolve("tools/cli/target");

        Job.command(List.of(JavaJob.java().toString(), "-XX:TieredStopAtLevel=1", "-cp"))
                .args(target.resolve("panampi-cli.jar") + ":" + target.resolve("lib/*"))
                .args("io.github.panampi.cli.Rehearsal", kind, work.toString())
                .run()
                .assertSuccess();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run Main -n 2                   | 2 | at least 1, before the program
            run -n 2 -Xmx1g Main            | 2 | -J-Xmx1g
            run -n 2 --debug 2 Main         | 2 | the ranks are 0 to 1
            run -n 2 --hosts=-oEvil Main    | 2 | --hosts takes HOST
            run -n 2 --mpi /no/such Main    | 1 | no MPI at /no/such
            """)
    void aMistakeGetsOneMessageAndAConventionalStatus(String commandLine, int status, String message) {
        Job.panampi(commandLine.split(" ")).run().assertStatus(status).assertPrintedOnce(message);
    }

    @Test
    void theVariableChoosesTheLibraryAndAWrongOneIsNamed() {
        Path file = Matrix.mpi().getLast().file();

        Result listed = Job.panampi("doctor", "--list")
                .env("PANAMPI_LIBRARY", file.toString())
                .run();
        assertThat(listed.assertSuccess().lines()).first().isEqualTo(file.toString());
        Job.panampi("run", "-n", "1", "Main")
                .env("PANAMPI_LIBRARY", "/etc")
                .run()
                .assertStatus(1)
                .assertPrintedOnce("PANAMPI_LIBRARY is wrong");
    }

    @Test
    void doctorDescribesAndTriesALibrary() {
        Library library = Matrix.any();

        Result result =
                Job.panampi("doctor", "--mpi", library.file().toString()).run();

        assertThat(result.assertSuccess().stdout())
                .contains(
                        "JDK " + Runtime.version(),
                        library.installation().name(),
                        library.abi().toString())
                .contains(library.launcher().toString(), "No problems.");
        for (Setting setting : Setting.values()) {
            assertThat(result.stdout()).contains(setting.variable() + "=" + setting.value(), setting.reason());
        }
        assertThat(result.stdout()).contains("arrays     pinned, and used in place");
        assertThat(Pattern.compile("standard +(MPI|OpenSHMEM) [1-9]\\.\\d\n +check +passed on 2 ranks")
                        .matcher(result.stdout())
                        .results())
                .hasSize(library.hasShmem() ? 2 : 1);
    }

    @Test
    void doctorGivesTheFixForAMissingLauncherAndForAFailedCheck(@TempDir Path prefix) throws IOException {
        Files.createDirectory(prefix.resolve("bin"));
        Files.createFile(Files.createDirectory(prefix.resolve("lib")).resolve("libmpich.so.12"));

        Path path = Files.createDirectory(prefix.resolve("path"));
        for (String tool : List.of("bash", "readlink", "dirname", "stat", "cksum")) {
            Files.createSymbolicLink(path.resolve(tool), Path.of("/usr/bin", tool));
        }
        Job.panampi("doctor", "--mpi", prefix.toString())
                .env("PATH", path.toString())
                .run()
                .assertStatus(1)
                .assertPrintedOnce("apt-get install mpich");
        Result broken = Job.panampi("doctor", "--mpi", Matrix.any().file().toString())
                .env("JAVA_TOOL_OPTIONS", "-Dpanampi.threads=nonsense")
                .run();
        assertThat(broken.assertStatus(1).stdout()).containsPattern("fix +Try without .*JAVA_TOOL_OPTIONS");
    }
}
