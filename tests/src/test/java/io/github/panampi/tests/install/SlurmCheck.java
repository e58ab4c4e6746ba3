package io.github.panampi.tests.install;

import static io.github.panampi.tests.install.Release.HEAT;
import static io.github.panampi.tests.install.Release.assertSolved;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.mpi.Mpi;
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

/** The commands of docs/cluster.md on a real Slurm, with the archive's jars. */
class SlurmCheck {
    private static Slurm slurm;
    private static Path panampi;
    private static Path folder;
    private static String classPath;

    @BeforeAll
    static void start(@TempDir Path temporary) throws IOException {
        folder = temporary;
        panampi = Release.unpack(folder).resolve("bin/panampi");
        classPath = String.join(
                ":",
                Release.command(panampi, "classpath").run().stdout().strip(),
                Release.file("panampi-samples", ".jar").toString(),
                Project.root().resolve("tests/target/test-classes").toString());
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
                #SBATCH --ntasks=2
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

    private static String plugin(Library library) {
        return library.hasShmem() ? "pmix" : "pmi2";
    }

    private static Job srun(Library library, String plugin, String main) {
        return slurm.command("srun", "--mpi=" + plugin, "--kill-on-bad-exit", "-n", "2")
                .args(JavaJob.java().toString(), "--enable-native-access=ALL-UNNAMED", "-cp", classPath, main)
                .env("PANAMPI_LIBRARY", library.file().toString());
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
