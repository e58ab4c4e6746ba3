package io.github.panampi.tests.install;

import static io.github.panampi.tests.install.Release.assertSolved;
import static io.github.panampi.tests.install.Release.command;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive in a read-only folder with a space in its name, as the user "nobody" meets it. */
class ArchiveCheck {
    private static Path installed;
    private static Path home;

    @BeforeAll
    static void unpack(@TempDir Path temporary) throws IOException {
        installed = Release.unpack(Files.createDirectory(temporary.resolve("shared tools")));
        home = Files.createDirectories(temporary.resolve("my home/bin")).getParent();
        Files.createSymbolicLink(home.resolve("bin/panampi"), installed.resolve("bin/panampi"));
        command("chmod", "a+rx", temporary, installed.getParent()).run().assertSuccess();
        command("chmod", "-R", "a-w", installed).run().assertSuccess();
        command("chown", "-hR", "nobody", home).run().assertSuccess();
    }

    @Test
    void theHeatSolverRunsFromItsSourceAndTheCommandKeepsItsCacheAtHome() throws IOException {
        assertSolved(user(List.of(), "panampi", "run", "-n", "2", heat()).run()).assertSuccess();

        try (Stream<Path> files = Files.walk(home.resolve(".cache/panampi/command"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .singleElement()
                    .matches(file -> file.toFile().length() > 0);
        }
    }

    @Test
    void aHomeThatCannotBeWrittenDoesNoHarm() {
        Job job = user(List.of(), "env", "HOME=" + installed, "panampi", "run", "-n", "2", heat());

        assertSolved(job.run()).assertSuccess();
    }

    @Test
    void theNoticeNamesEveryJarOfOthers() throws IOException {
        String notice = Files.readString(installed.resolve("THIRD-PARTY.md"));

        assertThat(installed.resolve("lib").toFile().list())
                .filteredOn(name -> !name.startsWith("panampi-"))
                .isNotEmpty()
                .allMatch(name -> notice.contains("| `" + name + "` |"));
    }

    @Test
    void bashCompletesCommandsAndOptions() {
        String script = """
                source "$1/share/bash-completion/completions/panampi"
                compopt() { :; } # The builtin works only while a key press is being completed.
                for COMP_LINE in 'panampi doc' 'panampi run --tag'; do
                    COMP_WORDS=($COMP_LINE) && COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                    _complete_panampi && echo "${COMPREPLY[@]}"
                done
                """;

        Result result = user(List.of(), "bash", "-c", script, "bash", installed.toString())
                .run();

        assertThat(result.assertSuccess().lines()).containsExactly("doctor", "--tag-output");
    }

    @Test
    void withTwoLibrariesDoctorTriesBothAndTellsHowToChoose() {
        Result result = user(List.of(), "panampi", "doctor").run().assertSuccess();

        assertThat(result.stdout())
                .contains(
                        Library.OPENMPI4.launcher().toString(),
                        Library.MPICH4.launcher().toString())
                .contains("(the default)", "panampi run --mpi PATH", "No problems.");
    }

    @Test
    void withoutJdk25TheMessageSaysHowToGetIt() throws IOException {
        Result result = user(Mask.without(Path.of(System.getProperty("java.home"))), "panampi", "doctor")
                .run();

        result.assertStatus(1).assertPrintedOnce("JDK 25 or later is needed");
        assertThat(result.stderr()).contains("set JAVA_HOME").hasLineCount(1);
    }

    @Test
    void withoutMpiRunAndDoctorSayHowToGetOne() throws IOException {
        // A library is found under any of its names, so it is the file behind the links that must go.
        List<String> bare = Mask.without(
                Library.OPENMPI4.file().toRealPath(), Library.MPICH4.file().toRealPath());

        for (Job job : List.of(user(bare, "panampi", "doctor"), user(bare, "panampi", "run", "-n", "2", heat()))) {
            job.run().assertStatus(1).assertPrintedOnce("No MPI is installed").assertPrintedOnce("apt-get install");
        }
    }

    private static String heat() {
        return installed
                .resolve("samples/src/main/java/io/github/panampi/samples/Heat.java")
                .toString();
    }

    /** Runs a command with a login's variables and no others. */
    private static Job user(List<String> before, String... words) {
        List<String> command = new ArrayList<>(before);
        command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "env", "-i"));
        command.addAll(List.of("HOME=" + home, "PATH=" + home.resolve("bin") + ":/usr/bin:/bin"));
        command.add("JAVA_HOME=" + System.getProperty("java.home"));
        return Job.command(command).args(words).directory(home);
    }
}
