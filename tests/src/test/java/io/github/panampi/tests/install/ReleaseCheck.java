package io.github.panampi.tests.install;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** A fresh clone, and what is published from it. */
class ReleaseCheck {
    @Test
    void aFreshCloneBuildsAndRunsTheHeatSolver() {
        Release.assertSolved(Release.demo());
    }

    @Test
    void everyJarOfTheBomIsPublishedWithSourcesAndJavadocAndWithoutNativeCode() throws IOException {
        String bom = Files.readString(Release.file("panampi-bom", ".pom"));
        List<String> artifacts = Pattern.compile("<artifactId>(.*)</artifactId>")
                .matcher(bom.substring(bom.indexOf("<dependencyManagement>")))
                .results()
                .map(match -> match.group(1))
                .toList();

        assertThat(artifacts).contains("panampi-mpi", "panampi-shmem", "panampi-junit");
        for (String artifact : artifacts) {
            assertThat(Release.file(artifact, ".pom")).content().contains("<name>", "<description>");
            assertThat(entries(artifact, ".jar")).noneMatch(name -> name.matches(".*\\.so(\\.\\d+)*"));
            assertThat(entries(artifact, "-sources.jar")).anyMatch(name -> name.endsWith(".java"));
            assertThat(entries(artifact, "-javadoc.jar")).contains("index.html");
        }
        assertThat(entries("panampi-raw", "-sources.jar")).contains("io/github/panampi/raw/mpich/mpi_h.java");
        assertThat(entries("panampi-mpi", "-javadoc.jar")).anyMatch(name -> name.endsWith("/Comm.html"));
    }

    @Test
    void aBuildInAnotherFolderUmaskAndTimeZoneGivesTheSameBytes() throws IOException {
        Path first = Release.repository();
        Path second = Release.deploy(Release.cloneInto("again", "002"), "002", "Asia/Tokyo");

        assertThat(published(second)).isNotEmpty().isEqualTo(published(first));
        List<Path> differing = new ArrayList<>();
        for (Path file : published(first)) {
            if (Files.mismatch(first.resolve(file), second.resolve(file)) >= 0) {
                differing.add(file);
            }
        }
        assertThat(differing)
                .as("files that differ between %s and %s", first, second)
                .isEmpty();
    }

    /** Leaves out the repository's own index, which is dated. */
    private static List<Path> published(Path repository) throws IOException {
        try (Stream<Path> files = Files.walk(repository)) {
            return files.filter(Files::isRegularFile)
                    .map(repository::relativize)
                    .filter(file -> !file.toString().matches(".*(maven-metadata.*|\\.md5|\\.sha1)"))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> entries(String artifact, String ending) throws IOException {
        try (ZipFile jar = new ZipFile(Release.file(artifact, ending).toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }
}
