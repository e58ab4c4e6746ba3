package io.github.panampi.lifecycle.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.lifecycle.places.LibraryPlaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibrarySearchTest {
    private final Path root;

    LibrarySearchTest(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
    }

    /** Puts a library that loads under the root: a copy of a small one of the JDK's, which needs only libc. */
    private Path library(String name) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.copy(Path.of(System.getProperty("java.home"), "lib", "libsyslookup.so"), file);
    }

    private Path program(String name) throws IOException {
        Path file = library(name);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    private static LibrarySearch search(Map<String, String> environment) {
        return LibrarySearch.forMpi(new LibraryPlaces(environment), Optional.empty());
    }

    @Test
    void whatTheEnvironmentSelectsComesBeforeTheSystems() throws IOException {
        program("module/bin/mpiexec");
        library("listed/libmpi.so.12");
        library("conda/lib/libmpi.so.40");
        LibraryPlaces places = new LibraryPlaces(Map.of(
                "PATH", "/usr/bin:/bin::" + root.resolve("module/bin"),
                "LD_LIBRARY_PATH", "/usr/lib:" + root.resolve("listed") + ":" + root.resolve("absent") + ":",
                "CONDA_PREFIX", root.resolve("conda").toString()));

        assertThat(places.installed())
                .containsExactly(
                        root.resolve("module"), root.resolve("listed"), root.resolve("conda"), Path.of("/usr"));
    }

    @Test
    void theFirstPlaceThatHoldsALibraryWinsWhateverItsAbi() throws IOException {
        program("empty/bin/mpiexec");
        Path expected = library("conda/lib/libmpi.so.12");
        var environment = Map.of("PATH", root + "/empty/bin", "CONDA_PREFIX", root + "/conda");

        assertThat(search(environment).anywhere().path()).isEqualTo(expected);
    }

    @Test
    void ofTwoLibrariesInOnePlaceThatOfTheLauncherOrElseOfItsMpiexecIsTaken() throws IOException {
        Path openMpi = library("lib/libmpi.so.40");
        Path mpich = library("lib64/libmpich.so.12");
        assertThat(search(Map.of()).at(root).path()).isEqualTo(openMpi);

        Files.createSymbolicLink(root.resolve("bin/mpiexec"), program("bin/mpiexec.hydra"));
        assertThat(search(Map.of()).at(root).path()).isEqualTo(mpich);

        Optional<Launcher> launcher = Optional.of(new Launcher(Launcher.Kind.OPEN_MPI, 2, 0));
        assertThat(LibrarySearch.forMpi(new LibraryPlaces(Map.of()), launcher)
                        .at(root)
                        .path())
                .isEqualTo(openMpi);
    }

    @Test
    void aLibraryThatDoesNotLoadIsNeverReplacedByAnother() throws IOException {
        Path broken = Files.writeString(root.resolve("libmpi.so.40"), "no library");
        library("libmpich.so.12");
        LibrarySearch search = search(Map.of("LD_LIBRARY_PATH", root.toString()));

        assertThatIllegalStateException().isThrownBy(() -> search.at(root)).withMessageContaining(broken + ": ");
        assertThatIllegalStateException().isThrownBy(search::anywhere).withMessageContaining(broken + ": ");
    }

    @Test
    void theErrorListsWhatIsMissingAndHowToChoose() {
        assertThatIllegalStateException()
                .isThrownBy(() -> search(Map.of()).at(root))
                .withMessageContainingAll(root.toString(), "hold an MPI library", LibrarySearch.HOW_TO_SET);
    }
}
