package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.launch.Installations;
import io.github.panampi.lifecycle.places.ShmemPlaces;
import io.github.panampi.samples.ShmemRing;
import io.github.panampi.shmem.Cmp;
import io.github.panampi.shmem.raw.shmem_h;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which OpenSHMEM is taken. Sandia's is not installed with the matrix, so a library with its names stands for it. */
class ShmemChoiceTest {
    @TempDir
    Path folder;

    private Path install(String name, String... flags) throws IOException {
        Path file = Files.createDirectories(folder.resolve(name).resolve("lib")).resolve("libsma.so.0");
        return Files.copy(Gcc.sharedObject("shmem/named_sandia.c", flags), file).toRealPath();
    }

    @Test
    void aUserOfMpichIsToldWhatToInstall() {
        Job.of(Matrix.only(Library.MPICH4), ShmemRing.class)
                .ranks(1)
                .withoutEnv(ShmemPlaces.VARIABLE)
                .run()
                .assertFailure()
                .assertPrintedOnce("libmpich.so.12 comes without it. Install Open MPI")
                .assertPrintedOnce("--shmem PATH");
    }

    @Test
    void theOptionChoosesTheLibraryAndTheMpiThatItIsPartOf() {
        Path library = Matrix.only(Library.OPENMPI5).file().resolveSibling("liboshmem.so.40");

        Job.panampi(
                        "run",
                        "-n",
                        "2",
                        "--verbose",
                        "--shmem",
                        library.getParent().getParent().toString(),
                        ShmemRing.class.getName())
                .env("CLASSPATH", Project.classPath())
                .run()
                .assertStatus(0)
                .assertPrintedOnce("-Dpanampi.library=" + Library.OPENMPI5.file())
                .assertPrintedOnce("-Dpanampi.shmem.library=" + library)
                .assertPrintedOnce("2 PEs and came back as 3");
    }

    @Test
    void sandiasLibraryGetsTheLauncherThatItWasBuiltFor() throws IOException {
        Path plain = install("plain");
        Path pmix = install("pmix", "-DWITH_PMIX");

        assertThat(Installations.shmemAt(folder.resolve("plain"))).isEqualTo(plain);
        assertThat(Installations.forShmem(plain).abi())
                .isEqualTo(Matrix.only(Library.MPICH5).abi());
        assertThat(Installations.forShmem(pmix).abi())
                .isEqualTo(Matrix.only(Library.OPENMPI5).abi());
    }

    @Test
    void aModuleThatIsLoadedSelectsSandiasLibrary() throws IOException {
        Path other = install("other", "-DOTHER_VENDOR");
        Path library = install("sos");
        Path bin = Files.createDirectory(folder.resolve("sos/bin"));
        Files.createFile(
                bin.resolve("oshrun"),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));

        assertThat(new ShmemPlaces(Map.of("PATH", bin.toString())).sandia()).contains(library);
        assertThat(new ShmemPlaces(Map.of("LD_LIBRARY_PATH", other.getParent() + ":" + library.getParent())).sandia())
                .contains(library);
    }

    @Test
    void whatIsNoKnownOpenShmemIsRefusedByName() throws IOException {
        Path other = install("other", "-DOTHER_VENDOR");
        Path text = Files.writeString(folder.resolve("notes.txt"), "no library");

        assertThatThrownBy(() -> Installations.shmemAt(other)).hasMessageContaining(other + " is neither Sandia");
        assertThatThrownBy(() -> Installations.shmemAt(text)).hasMessageContaining(text + " is neither Sandia");
        assertThatThrownBy(() -> Installations.shmemAt(folder))
                .hasMessageContaining("There is no OpenSHMEM at " + folder);
        assertThatThrownBy(() -> Installations.shmemAt(folder.resolve("absent")))
                .hasMessageContaining("There is no");
    }

    @Test
    void aComparisonMayBeNamedBeforeALibraryIsLoadedButItsNumberIsNotKnown() {
        assertThat(Cmp.GE).hasToString("GE");
        assertThatThrownBy(shmem_h::SHMEM_CMP_GE).hasMessageContaining("OpenSHMEM is not open");
        assertThatThrownBy(shmem_h::SHMEM_VENDOR_STRING).hasMessageContaining("OpenSHMEM is not open");
    }
}
