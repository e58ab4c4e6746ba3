package io.github.panampi.lifecycle.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibrarySearchTest {
    private final LibrarySearch search = new LibrarySearch("MPI", List.of("libfirst.so", "libsecond.so"));

    @TempDir
    Path prefix;

    /** Puts a library that loads under the prefix: a copy of a small one of the JDK's, which needs only libc. */
    private Path library(String name) throws IOException {
        Path file = prefix.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.copy(Path.of(System.getProperty("java.home"), "lib", "libsyslookup.so"), file);
    }

    private void assertFinds(Path file) {
        try (NativeLibrary found = search.under(prefix)) {
            assertThat(found.path()).isEqualTo(file);
        }
    }

    @Test
    void anEarlierNameWinsOverAnEarlierFolder() throws IOException {
        library("lib/libsecond.so");

        assertFinds(library("lib64/libfirst.so"));
    }

    @Test
    void aFileThatDoesNotLoadIsPassedOver() throws IOException {
        Files.writeString(prefix.resolve("libfirst.so"), "no library");

        assertFinds(library("libsecond.so"));
    }

    @Test
    void theErrorListsEachMissAndHowToChoose() throws IOException {
        assertThatIllegalStateException()
                .isThrownBy(() -> search.under(prefix))
                .withMessageContainingAll(prefix.toString(), "libfirst.so or libsecond.so", LibrarySearch.HOW_TO_SET);
        Path broken = Files.writeString(prefix.resolve("libfirst.so"), "no library");
        assertThatIllegalStateException().isThrownBy(() -> search.at(broken)).withMessageContaining(broken + ": ");
    }
}
