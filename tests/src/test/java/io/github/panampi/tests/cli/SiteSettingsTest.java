package io.github.panampi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.lifecycle.settings.Setting;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiVariables;
import io.github.panampi.mpi.Window;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Whose settings a running library has, and who else gets to see them. */
class SiteSettingsTest {
    @Matrix.EachLauncher
    void theLibraryHasOurSettingsAndAChildHasNone(Library library) {
        List<String> lines = Job.viaPanampi(library, Shower.class)
                .env("PANAMPI_CORES", "1")
                .args("btl", "memory", "mpi_yield_when_idle", Setting.MPICH_THROTTLE_COUNT.variable())
                .run()
                .assertStatus(0)
                .lines();
        // Open MPI 4's launcher sets the two for PSM itself.
        Stream<String> ours = Stream.of(Setting.values())
                .filter(setting ->
                        library != Library.OPENMPI4 || !setting.name().startsWith("PSM"))
                .map(setting -> "child " + setting.variable());
        assertThat(lines).contains("child PATH").doesNotContainAnyElementsOf(ours.toList());
        if (library.hasShmem()) {
            assertThat(lines)
                    .contains("btl " + Setting.TRANSPORTS.value(), "memory ^patcher", "mpi_yield_when_idle true");
        } else if (library != Library.MPICH4) {
            assertThat(lines).contains(Setting.MPICH_THROTTLE_COUNT.variable() + " 100");
        }
    }

    @Matrix.EachShmem
    void aParameterFileWinsUnlessItWouldAllowAnOverrun(Library library, @TempDir Path home) throws IOException {
        Path file = Files.createDirectory(home.resolve(".openmpi")).resolve("mca-params.conf");
        Files.writeString(file, "btl = self,vader\npml_ob1_max_rdma_per_request = 8\n");
        Result result = Job.viaPanampi(library, Shower.class)
                .env("HOME", home.toString())
                .args("btl", "pml_ob1_max_rdma_per_request")
                .run()
                .assertStatus(0);
        assertThat(result.lines()).contains("btl self,vader", "pml_ob1_max_rdma_per_request 0");
        result.assertPrintedOnce("pml_ob1_max_rdma_per_request = 8 in " + file + " is overruled");
    }

    /** Rank 0 prints the control variables that the arguments name, and the names of the variables that a child inherits. */
    static final class Shower {
        static void main(String[] names) {
            Mpi.run(mpi -> {
                Window.allocate(mpi.world(), Type.INT, 1).close();
                if (mpi.world().rank() != 0) {
                    return;
                }
                try (MpiVariables variables = MpiVariables.open(mpi)) {
                    variables.controls().stream()
                            .filter(variable -> List.of(names).contains(variable.name()))
                            .forEach(variable -> IO.println(
                                    variable.name() + " " + variable.read().getFirst()));
                }
                new ProcessBuilder("env")
                        .start()
                        .inputReader()
                        .lines()
                        .forEach(line -> IO.println("child " + line.split("=", 2)[0]));
            });
        }
    }
}
