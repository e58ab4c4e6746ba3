package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.launch.Abi;
import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import io.github.panampi.lifecycle.loader.LibrarySearch;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Which library a rank loads, and what it says when none fits. */
class LibraryChoiceTest {
    private static final String VARIABLE = "PANAMPI_LIBRARY";

    @Matrix.EachLauncher
    void withNoSettingTheLaunchersLibraryIsTaken(Library library) {
        Library expected = library == Library.ABI5 ? Library.MPICH5 : library;
        loads(Job.viaMpiexec(library, Which.class).args("MPI"), expected.file(), 2);
    }

    @Matrix.EachShmem
    void withNoSettingTheLaunchersOpenShmemIsTaken(Library library) {
        loads(Job.viaMpiexec(library, Which.class).args("SHMEM"), library.shmemFile(), 2);
    }

    @EachRuntime
    void plainJavaIsAQuietJobOfOneRank(Library library, Model model) {
        Job job = Job.java(Which.class)
                .args(model.name())
                .env(VARIABLE, library.file().toString());
        loads(job, model == Model.MPI ? library.file() : library.shmemFile(), 1);
    }

    @Test
    void aPrefixInThePropertyWinsOverTheVariable() {
        Library library = Matrix.only(Library.MPICH5);
        Job job = Job.java(Which.class)
                .args("MPI")
                .jvm("-Dpanampi.library=" + library.file().getParent().getParent())
                .env(VARIABLE, "/nowhere");
        loads(job, library.file(), 1);
    }

    @EachRuntime
    void theWrongLauncherIsAnErrorThatNamesBoth(Library library, Model model) {
        Library other = library.hasShmem() ? Library.MPICH4 : Library.OPENMPI4;
        Result result = Job.viaMpiexec(other, Which.class)
                .args(model.name())
                .env(VARIABLE, library.file().toString())
                .run()
                .assertFailure();

        assertThat(result.stdout()).doesNotContain(Which.LOADED);
        assertThat(result.stderr())
                .contains("Wrong launcher: " + (library.hasShmem() ? "MPICH's" : "Open MPI's") + " mpiexec")
                .contains((model == Model.MPI ? library.file() : library.shmemFile())
                        .getFileName()
                        .toString());
    }

    @Test
    void aSettingThatLeadsToNoMpiIsAnErrorThatSaysHowToSetIt(@TempDir Path empty) {
        refuses(empty, empty + ": neither it nor its lib folders hold an MPI library");
        refuses(empty.resolve("libmpi.so"), empty.resolve("libmpi.so") + ": cannot open shared object file");
        refuses(Gcc.sharedObject("safety/life.c"), "is not a library of MPI 3 or later");
    }

    @Test
    void plainJavaAndTheCommandBothTakeTheLibraryOfAnActiveEnvironment() {
        Path file = Matrix.only(Library.MPICH5).file();
        String prefix = file.getParent().getParent().toString();

        loads(Job.java(Which.class).args("MPI").env("CONDA_PREFIX", prefix), file, 1);
        Result listed =
                Job.panampi("doctor", "--list").env("CONDA_PREFIX", prefix).run();
        assertThat(listed.assertSuccess().lines()).startsWith(file.toString());
    }

    @Test
    void aNamedLibraryIsNotReplacedByOneThatIsAlreadyRunning() {
        Job.java(ShmemFirst.class)
                .args(Matrix.only(Library.MPICH5).file().toString())
                .env(VARIABLE, Matrix.only(Library.OPENMPI5).file().toString())
                .run()
                .assertStatus(1)
                .assertPrintedOnce("because other code in this process has started");
    }

    @ParameterizedTest
    @EnumSource
    void onAnotherSystemOpeningFailsWithASentenceThatSaysSo(Model model) {
        Job.java(Which.class)
                .args(model.name())
                .jvm("-Dos.name=FreeBSD")
                .run()
                .assertStatus(1)
                .assertPrintedOnce("Exception")
                .assertPrintedOnce("panampi runs only on 64-bit Linux with glibc, and this system is FreeBSD.");
    }

    @Matrix.EachMpi
    void aPreloadedToolSeesTheCalls(Library library) {
        Job.java(Which.class)
                .args("MPI")
                .env(VARIABLE, library.file().toString())
                .env("LD_PRELOAD", Gcc.sharedObject("safety/preload.c", library).toString())
                .asShipped()
                .run()
                .assertSuccess()
                .assertPrintedOnce("the tool saw a barrier");
    }

    @Test
    void aPreloadedToolForAnotherMpiIsRefused() {
        Job.java(Which.class)
                .args("MPI")
                .env(VARIABLE, Matrix.only(Library.MPICH5).file().toString())
                .env(
                        "LD_PRELOAD",
                        Gcc.sharedObject("safety/preload.c", Library.OPENMPI4).toString())
                .run()
                .assertStatus(1)
                .assertPrintedOnce("A preloaded tool is probably built for another MPI");
    }

    @Matrix.EachLauncher
    void aRanksChildIsAJobOfItsOwnUnderPlainJavaAndUnderTheCommand(Library library) {
        Result result = Job.of(library, Parent.class)
                .ranks(1)
                .args(Project.root().resolve("scripts/panampi").toString())
                .run();
        assertThat(result.assertSuccess().lines()).hasSize(3).containsOnly(Which.LOADED + real(library.file()));
    }

    @Test
    void aLibraryIsToldByItsSymbolsWhateverItsName(@TempDir Path prefix) throws IOException {
        Library library = Matrix.only(Library.MPICH4);
        Path lib = Files.createDirectory(prefix.resolve("lib"));
        Files.createSymbolicLink(Files.createDirectory(prefix.resolve("bin")).resolve("mpiexec"), library.launcher());
        Files.copy(Gcc.sharedObject("safety/preload.c", library), lib.resolve("libmpiP.so"));
        Path file = Files.copy(library.file(), lib.resolve("libvendor.so.3"));
        String path = prefix.resolve("bin") + ":" + System.getenv("PATH");

        assertThat(Installations.at(prefix)).isEqualTo(new Installation(real(file), Abi.MPICH));
        loads(Job.java(Which.class).args("MPI").env("PATH", path), file, 1);
        Job command = Job.panampi("run", "-n", "1", "-cp", Project.classPath(), Which.class.getName(), "MPI");
        loads(command.env("PATH", path), file, 1);
    }

    @Test
    void aDraftOfTheStandardAbiIsRefusedWithTheFileToUse(@TempDir Path folder) throws IOException {
        Path draft = Files.copy(Gcc.sharedObject("safety/draft_abi.c"), folder.resolve("libmpi_abi.so.1"));
        Path own = Files.createSymbolicLink(
                folder.resolve("libmpi.so.12"), Matrix.only(Library.MPICH4).file());
        String advice = "Use " + Installations.at(own).library() + " instead";
        assertThatThrownBy(() -> Installations.at(draft)).hasMessageContainingAll("a draft", advice);
        Job.java(Which.class)
                .args("MPI")
                .env(VARIABLE, draft.toString())
                .run()
                .assertStatus(1)
                .assertPrintedOnce(advice);
    }

    private static void loads(Job job, Path file, int ranks) {
        assertThat(job.asShipped().run().assertSuccess().lines())
                .hasSize(ranks)
                .containsOnly(Which.LOADED + real(file));
    }

    private static void refuses(Path setting, String reason) {
        Job.java(Which.class)
                .args("MPI")
                .env(VARIABLE, setting.toString())
                .run()
                .assertStatus(1)
                .assertPrintedOnce(reason)
                .assertPrintedOnce(LibrarySearch.HOW_TO_SET);
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static final class Which {
        static final String LOADED = "loaded ";

        public static void main(String[] args) {
            Model model = Model.valueOf(args[0]);
            model.run(member -> {
                member.barrier();
                System.out.println(LOADED + real(model.runtime().libraryPath().orElseThrow()));
            });
        }
    }

    static final class ShmemFirst {
        public static void main(String[] args) {
            Model.SHMEM.run(_ -> {
                System.setProperty("panampi.library", args[0]);
                Model.MPI.open().close();
            });
        }
    }

    /** Starts one child before it opens MPI, and two after. */
    static final class Parent {
        public static void main(String[] args) throws IOException, InterruptedException {
            ProcessBuilder child = new ProcessBuilder(
                            JavaJob.java().toString(),
                            "--enable-native-access=ALL-UNNAMED",
                            "-XX:TieredStopAtLevel=1",
                            "-Dpanampi.library=" + System.getProperty("panampi.library"),
                            "-cp",
                            Project.classPath(),
                            Which.class.getName(),
                            "MPI")
                    .inheritIO();
            ProcessBuilder command =
                    new ProcessBuilder(args[0], "run", "-n", "1", "-J-XX:TieredStopAtLevel=1", "--mpi").inheritIO();
            Collections.addAll(
                    command.command(),
                    System.getProperty("panampi.library"),
                    "-cp",
                    Project.classPath(),
                    Which.class.getName(),
                    "MPI");
            assertThat(child.start().waitFor()).isZero();
            try (Model.Member member = Model.MPI.open()) {
                assertThat(child.start().waitFor()).isZero();
                assertThat(command.start().waitFor()).isZero();
                member.barrier();
            }
        }
    }
}
