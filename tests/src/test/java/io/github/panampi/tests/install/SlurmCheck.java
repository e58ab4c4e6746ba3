package io.github.panampi.tests.install;

import static io.github.panampi.tests.install.Release.HEAT;
import static io.github.panampi.tests.install.Release.assertSolved;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Window;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands of docs/cluster.md on a real Slurm of two nodes. */
class SlurmCheck {
    private static Slurm slurm;
    private static Path panampi;
    private static Path folder;
    private static String classPath;

    @BeforeAll
    static void start(@TempDir Path temporary) {
        folder = temporary;
        panampi = Project.root().resolve("scripts/panampi");
        classPath = Project.classPath();
        slurm = new Slurm(folder);
        slurm.awaitReady();
    }

    @AfterAll
    static void stop() {
        if (slurm != null) {
            slurm.close();
        }
    }

    @Matrix.EachMpi
    void srunStartsTheHeatSolver(Library library) {
        assertSolved(srun(library, plugin(library), HEAT).args("32", "10").run());
    }

    @Matrix.EachShmem
    void srunStartsOpenShmem(Library library) {
        Result result =
                srun(library, "pmix", "io.github.panampi.samples.ShmemRing").run();

        result.assertStatus(0).assertPrintedOnce("around 2 PEs");
    }

    @Matrix.EachLauncher
    void aRankThatDiesEndsTheStep(Library library) {
        Result result = srun(library, plugin(library), Dier.class.getName()).run();

        assertThat(result.assertFailure().stdout()).contains("rank 1 dies");
    }

    @Test
    void theWrongPluginIsRefusedWithTheRightOne() {
        Result result = srun(Library.MPICH5, "none", HEAT).run();

        assertThat(result.assertFailure().stderr()).contains("pmi2 for MPICH");
    }

    @Test
    void aBatchScriptUsesSrunOrTheCommand() throws IOException {
        Files.writeString(folder.resolve("heat.sbatch"), """
                #!/bin/bash
                #SBATCH --nodes=2 --ntasks=2
                #SBATCH --output=heat.out
                set -e
                export PANAMPI_LIBRARY=$1
                srun --mpi=pmix --kill-on-bad-exit "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED \\
                    -cp "$JARS" $MAIN 32 10
                for PANAMPI_LIBRARY; do
                    "$PANAMPI" run -n "$SLURM_NTASKS" -cp "$JARS" $MAIN 32 10
                done
                """);
        Job sbatch = slurm.command("sbatch", "--wait", "heat.sbatch")
                .env("PANAMPI", panampi.toString())
                .env("JARS", classPath)
                .env("MAIN", HEAT);
        for (Library library : Library.values()) {
            sbatch.args(library.file().toString());
        }

        Result submitted = sbatch.run();

        String output = Files.readString(folder.resolve("heat.out"));
        assertThat(output.lines().filter(line -> line.contains("2 ranks on")))
                .as(output)
                .hasSize(1 + Library.values().length);
        submitted.assertStatus(0);
    }

    @Matrix.EachMpi
    void theCommandSpreadsRanksOverTheNodesAndBindsNoneToOneCore(Library library) {
        assertSpread(run(library.file(), Where.class).run());
        assertSpread(run(library.file(), Where.class, "--launcher", "srun").run());
    }

    @Test
    void aLibraryWithoutALauncherIsStartedBySrun(@TempDir Path prefix) throws IOException {
        Files.createDirectory(prefix.resolve("bin"));
        Path lib = Files.createDirectory(prefix.resolve("lib"));
        Files.copy(Library.MPICH4.file(), lib.resolve("libmpi_gnu_123.so.12"));
        Result result = run(prefix, Where.class, "--verbose").run();
        assertSpread(result);
        assertThat(result.stderr()).contains("srun --kill-on-bad-exit");
    }

    @Matrix.EachLauncher
    void underSrunInputAndStatusAreAsUnderAnyLauncher(Library library) {
        String input = "input\r\n".repeat(100_000);
        Result echoed = run(library.file(), Echo.class, "--launcher", "srun")
                .stdin(input)
                .run();
        assertThat(echoed.assertSuccess().stdout()).isEqualTo(input);
        run(library.file(), Dier.class, "--launcher", "srun").run().assertStatus(3);
    }

    @Test
    void theSiteDecidesOnOversubscription() {
        slurm.command("salloc", "--quiet", "-N", "2", "-n", "2", panampi.toString(), "run", "-n", "5")
                .args("--mpi", Library.OPENMPI5.file().toString(), "-cp", classPath, Where.class.getName())
                .run()
                .assertFailure()
                .assertPrintedOnce("not enough slots");
    }

    @Matrix.EachLauncher
    void aRankStartsAJobOfItsOwnInAFullAllocation(Library library) {
        Result result = run(library.file(), Nester.class, "--launcher", "srun")
                .args(
                        panampi.toString(),
                        "run",
                        "-n",
                        "1",
                        "--mpi",
                        library.file().toString())
                .args("-cp", classPath, Where.class.getName())
                .run();
        assertThat(result.assertStatus(0).lines()).singleElement().asString().startsWith("one of 1 on node2");
    }

    /** The remedy for Open MPI 4's swap within one host must not apply to a step on two. */
    @Test
    void ranksOnTwoNodesSwapALongInAWindow() {
        Result result = run(Library.OPENMPI4.file(), Swapper.class, "--launcher", "srun")
                .run();
        assertThat(result.assertStatus(0).lines()).containsExactly("winners 1");
    }

    private static Job run(Path library, Class<?> main, String... options) {
        return slurm.command("salloc", "--quiet", "-N", "2", "-n", "4", panampi.toString(), "run", "-n", "4")
                .args("--mpi", library.toString(), "-J-XX:TieredStopAtLevel=1")
                .args(options)
                .args("-cp", classPath, main.getName());
    }

    private static void assertSpread(Result result) {
        assertThat(result.assertStatus(0).lines())
                .hasSize(4)
                .containsOnly("one of 4 on node1, not bound", "one of 4 on node2, not bound");
    }

    private static String plugin(Library library) {
        return library.hasShmem() ? "pmix" : "pmi2";
    }

    private static Job srun(Library library, String plugin, String main) {
        return slurm.command("srun", "--mpi=" + plugin, "--kill-on-bad-exit", "-N", "2", "-n", "2")
                .args(JavaJob.java().toString(), "--enable-native-access=ALL-UNNAMED", "-cp", classPath, main)
                .env("PANAMPI_LIBRARY", library.file().toString());
    }

    static final class Where {
        static void main() {
            boolean bound = Runtime.getRuntime().availableProcessors() == 1;
            Mpi.run(mpi -> IO.println("one of " + mpi.world().allReduce(1, Op.SUM) + " on "
                    + mpi.environment().processorName() + (bound ? ", bound" : ", not bound")));
        }
    }

    /** Every rank copies its input to its output. */
    static final class Echo {
        static void main() throws IOException {
            System.in.transferTo(System.out);
        }
    }

    /** The last rank runs the command in its arguments. */
    static final class Nester {
        static void main(String[] command) {
            Mpi.run(mpi -> {
                if (mpi.world().rank() == mpi.world().size() - 1) {
                    assertThat(new ProcessBuilder(command).inheritIO().start().waitFor())
                            .isZero();
                }
            });
        }
    }

    static final class Swapper {
        static void main() {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                try (Window<long[]> window = Window.allocate(world, Type.LONG, 1)) {
                    long before;
                    world.barrier();
                    try (var _ = window.lockAll()) {
                        before = window.compareAndSwap(0L, world.rank() + 1L, 0, 0);
                    }
                    int winners = world.allReduce(before == 0 ? 1 : 0, Op.SUM);
                    if (world.rank() == 0) {
                        IO.println("winners " + winners);
                    }
                }
            });
        }
    }

    /** Rank 1 goes without a word to the library, while rank 0 waits for it. */
    static final class Dier {
        static void main() {
            Mpi.run(mpi -> {
                if (mpi.world().rank() == 1) {
                    System.out.println("rank 1 dies");
                    Runtime.getRuntime().halt(3);
                }
                mpi.world().barrier();
            });
        }
    }
}
