package io.github.panampi.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationsTest {
    private final Prefix prefix;

    InstallationsTest(@TempDir Path folder) {
        prefix = new Prefix(folder);
    }

    @Test
    void aPrefixOrAnyLinkLeadsToTheSonameAndItsOwnLauncher() throws IOException {
        Path real = prefix.file("lib/libmpi.so.12.6.1");
        Installation expected = new Installation(prefix.link("lib/libmpi.so.12", real), Abi.MPICH);
        Path hydra = prefix.file("bin/mpiexec.hydra");

        assertThat(Installations.at(prefix.folder())).isEqualTo(expected);
        assertThat(Installations.at(real)).isEqualTo(expected);
        assertThat(Installations.at(prefix.link("libmpi.so", real))).isEqualTo(expected);
        assertThat(expected.launcherProgram()).contains(hydra);
    }

    @Test
    void ofTwoLibrariesUnderOnePrefixThatOfItsMpiexecIsTaken() throws IOException {
        Path openMpi = prefix.file("lib/x86_64-linux-gnu/libmpi.so.40");
        Path mpich = prefix.file("lib/x86_64-linux-gnu/libmpich.so.12");
        Path ofOpenMpi = prefix.link("bin/mpiexec.openmpi", prefix.file("bin/orterun"));
        prefix.link("bin/mpiexec", prefix.file("bin/mpiexec.hydra"));

        assertThat(Installations.at(prefix.folder()).library()).isEqualTo(mpich);
        assertThat(Installations.at(openMpi).launcherProgram()).contains(ofOpenMpi);
    }

    @Test
    void aLauncherAboveTheNearestBinFolderBelongsToAnotherInstallation() throws IOException {
        prefix.file("bin/mpiexec.hydra");
        prefix.file("opt/bin/mpicc");
        Installation inner = Installations.at(prefix.file("opt/lib/libmpi.so.12"));

        assertThat(Launchers.own(inner)).isEmpty();
    }

    @Test
    void openShmemBelongsOnlyToTheOpenMpiBesideIt() throws IOException {
        Path shmem = prefix.file("lib/liboshmem.so.40");

        assertThat(Installations.at(prefix.file("lib/libmpi.so.40")).shmem()).contains(shmem);
        assertThat(Installations.at(prefix.file("lib/libmpich.so.12")).shmem()).isEmpty();
    }

    @Test
    void aPlaceWithoutMpiIsRefusedWithWhatToName() throws IOException {
        Path otherVersion = prefix.file("lib/libmpi.so.120");

        assertThatThrownBy(() -> Installations.at(otherVersion)).hasMessageContaining("is not a 64-bit shared library");
        assertThatThrownBy(() -> Installations.at(prefix.folder())).hasMessageContaining("Name a library");
        assertThatThrownBy(() -> Installations.at(prefix.folder().resolve("absent")))
                .hasMessageContaining("no such file");
    }
}
