package io.github.panampi.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.lifecycle.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a job fits in with what a site has arranged. Nothing is started. */
class SiteTest {
    private static final String PARAMETERS = "ompi/etc/openmpi-mca-params.conf";

    private final Prefix root;
    private final Installation openMpi;
    private final Installation bare;
    private final Map<String, String> environment = new HashMap<>();

    SiteTest(@TempDir Path folder) throws IOException {
        root = new Prefix(folder);
        root.file("ompi/bin/prterun");
        root.link("ompi/bin/mpiexec", root.file("ompi/bin/mpirun.openmpi"));
        root.file("bare/bin/mpicc");
        openMpi = Installations.at(root.file("ompi/lib/libmpi.so.40"));
        bare = Installations.at(root.file("bare/lib/libmpi.so.12"));
        environment.put("HOME", folder + "/home");
        environment.put("PATH", folder.toRealPath() + "/path");
    }

    private JavaJob job(Installation installation) {
        return new JavaJob(installation, 1, environment);
    }

    private static List<String> command(JavaJob job) {
        return job.processBuilder().command();
    }

    private static List<Setting> settings(JavaJob job) {
        return command(job).stream()
                .filter(word -> word.startsWith("ours:"))
                .map(word -> Setting.valueOf(word.split(":", -1)[1]))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ompi/etc/openmpi-mca-params.conf | pml = cm         | TRANSPORTS
            ompi/etc/openmpi-mca-params.conf | pml = cm         | MATCHING_TRANSPORTS
            ompi/etc/openmpi-mca-params.conf | btl = self,tcp   | TRANSPORTS
            home/.openmpi/mca-params.conf    | mtl = psm2       | MATCHING_TRANSPORTS
            home/ucx.conf                    | UCX_TLS=rc       | UCX_TRANSPORTS
            ompi/etc/ucx/ucx.conf            | UCX_NET_DEVICES=x | UCX_TRANSPORTS
            """)
    void aFileWinsOverOurSetting(String file, String line, Setting setting) throws IOException {
        assertThat(settings(job(openMpi))).contains(setting);
        Files.writeString(root.file(file), line);
        assertThat(settings(job(openMpi))).doesNotContain(setting);
    }

    @Test
    void aParameterOnTheCommandLineWinsToo() {
        assertThat(settings(job(openMpi).launcherOptions(List.of("--mca", "pml", "cm"))))
                .contains(Setting.UCX_TRANSPORTS)
                .doesNotContain(Setting.TRANSPORTS, Setting.MATCHING_TRANSPORTS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ompi/etc/prte-default-hostfile    | '# node1'                     | true
            ompi/etc/prte-default-hostfile    | node1 slots=4                 | false
            ompi/etc/openmpi-default-hostfile | node1                         | false
            ompi/etc/prte-mca-params.conf     | prte_default_hostfile = /hosts | false
            home/.openmpi/mca-params.conf     | orte_default_hostfile = /hosts | false
            home/.openmpi/mca-params.conf     | orte_default_hostfile = none  | true
            """)
    void aDefaultHostFileMayLeadToOtherHosts(String file, String line, boolean oneHost) throws IOException {
        Files.writeString(root.file(file), line);
        assertThat(job(openMpi).oneHost()).isEqualTo(oneHost);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | ''                                        | true  | true
            true  | ''                                        | true  | false
            false | hwloc_base_binding_policy = core          | false | true
            true  | hwloc_base_binding_policy = core          | true  | false
            true  | hwloc_default_binding_policy = numa       | false | false
            true  | rmaps_base_mapping_policy = socket:PE=4   | false | false
            false | rmaps_base_no_oversubscribe = 1           | true  | false
            """)
    void placementIsTheSitesButNoJvmOfAnAllocationGetsOneCore(
            boolean allocation, String line, boolean unbinds, boolean oversubscribes) throws IOException {
        Files.writeString(root.file(PARAMETERS), line);
        if (allocation) {
            environment.put("PBS_JOBID", "1");
        }
        assertThat(command(job(openMpi)).contains("--bind-to")).isEqualTo(unbinds);
        assertThat(command(job(openMpi)).contains("--oversubscribe")).isEqualTo(oversubscribes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''    | 1      | false | false | false
            ''    | 100000 | false | false | true
            ''    | 100000 | true  | false | false
            2     | 2      | false | false | false
            2     | 2      | false | true  | true
            ' 2 ' | 3      | false | false | true
            2     | 3      | true  | false | true
            0     | 1      | false | false | true
            """)
    void ranksGiveWayWhenTheyOutnumberTheJobsCores(
            String cores, int ranks, boolean severalHosts, boolean spawning, boolean givesWay) throws IOException {
        root.file("path/mpiexec.hydra");
        environment.put("PANAMPI_CORES", cores);
        Map.of(openMpi, Setting.OPEN_MPI_YIELD, bare, Setting.MPICH_THROTTLE).forEach((library, setting) -> {
            JavaJob job = new JavaJob(library, ranks, environment).spawning(spawning);
            job.hosts(severalHosts ? List.of("a", "b") : List.of());
            assertThat(settings(job).contains(setting)).isEqualTo(givesWay);
        });
    }

    @ParameterizedTest
    @CsvSource({"2, false, false", "2, true, true", "1, true, false"})
    void openMpisRanksGiveWayToTheCheckerIfTheyFillAllCores(int ranks, boolean checked, boolean givesWay) {
        environment.put("PANAMPI_CORES", "2");
        JavaJob job = new JavaJob(openMpi, ranks, environment).checked(checked);

        assertThat(settings(job).contains(Setting.OPEN_MPI_YIELD)).isEqualTo(givesWay);
    }

    @Test
    void intelsRanksGiveWayByASettingOfTheirOwn() throws IOException {
        root.file("path/mpiexec.hydra");
        root.file("path/hydra_bstrap_proxy");
        assertThat(settings(job(bare))).contains(Setting.INTEL_BINDING).doesNotContain(Setting.INTEL_WAIT_MODE);
        environment.put("PANAMPI_CORES", "0");
        assertThat(settings(job(bare))).contains(Setting.INTEL_WAIT_MODE).doesNotContain(Setting.MPICH_THROTTLE);
        environment.put("I_MPI_THREAD_YIELD", "3");
        assertThat(settings(job(bare))).doesNotContain(Setting.INTEL_WAIT_MODE);
    }

    @ParameterizedTest
    @CsvSource({
        "MPICH_CH4_PROGRESS_THROTTLE, MPICH_THROTTLE",
        "MVP_ENABLE_HEAVY_YIELD, MPICH_YIELD",
        "HYDRA_HOSTNAME_PROPAGATION, HYDRA_INTERFACE",
        "PBS_NODEFILE, HYDRA_INTERFACE"
    })
    void aVariableThatMpichReadsWinsOverOurSetting(String variable, Setting setting) throws IOException {
        root.file("path/mpiexec.hydra");
        environment.put("PANAMPI_CORES", "0");
        assertThat(settings(job(bare))).contains(setting);
        environment.put(variable, "1");
        assertThat(settings(job(bare))).doesNotContain(setting);
    }

    @Test
    void aCountOfCoresThatIsNoNumberIsNamed() {
        environment.put("PANAMPI_CORES", "half");
        assertThatThrownBy(job(openMpi)::processBuilder).hasMessageContaining("PANAMPI_CORES is 'half'");
    }

    @Test
    void aLibraryWithoutALauncherGetsSrunInAnAllocationAndElseOneOfItsFamily() throws IOException {
        Path srun = root.file("path/srun");
        root.file("path/mpirun.openmpi");
        assertThatThrownBy(job(bare)::processBuilder).hasMessageContainingAll("apt-get install mpich", "--launcher");

        Path hydra = root.file("path/mpiexec.hydra");
        assertThat(job(bare).launcherProgram()).isEqualTo(hydra);

        environment.put("SLURM_JOB_ID", "1");
        assertThat(command(job(bare))).startsWith(srun.toString()).contains("--mpi=pmi2", "--cpu-bind=none");
        assertThat(job(openMpi).launcherProgram()).hasFileName("mpirun.openmpi");
        assertThat(command(job(openMpi).launcher("srun"))).contains("--mpi=pmix");

        environment.putAll(Map.of("SLURM_MPI_TYPE", "cray_shasta", "SLURM_CPUS_PER_TASK", "4"));
        assertThat(command(job(bare))).contains("--cpus-per-task=4").doesNotContain("--mpi=pmi2", "--cpu-bind=none");
    }

    @Test
    void anUnknownLauncherGetsOnlyTheUsersOptionsAndTheCount() throws IOException {
        Path program = root.file("path/aprun");
        assertThat(command(job(openMpi).launcher("aprun").launcherOptions(List.of("-q"))))
                .startsWith(program.toString(), "-q", "-n", "1", "bash");
        assertThatThrownBy(() -> job(openMpi).launcher("aprun -q")).hasMessageContainingAll("'aprun -q'", "-L");
        assertThatThrownBy(job(openMpi).launcher("aprun").hosts(List.of("a"))::processBuilder)
                .hasMessageContaining("Leave out --hosts");
    }

    @Test
    void aRanksOwnJobStaysOnItsHostButAnInteractiveShellKeepsItsAllocation() {
        environment.putAll(Map.of("SLURM_JOB_ID", "1", "SLURM_STEP_NUM_TASKS", "4", "SLURM_PTY_PORT", "1"));
        assertThat(job(openMpi).oneHost()).isFalse();
        environment.put("PANAMPI_RANK", "0");
        assertThat(job(openMpi).oneHost()).isTrue();
    }
}
