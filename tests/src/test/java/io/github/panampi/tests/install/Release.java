package io.github.panampi.tests.install;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The last commit, cloned and released into a Maven repository of its own. Each step is taken once, on demand. */
final class Release {
    static final String HEAT = "io.github.panampi.samples.Heat";

    private static final Duration BUILD_TIME = Duration.ofMinutes(15);

    private static Path clone;
    private static Result demo;
    private static Path repository;

    private Release() {}

    /** Returns what the README's first command did in a fresh clone, under the system's own java. */
    static Result demo() {
        if (demo == null) {
            clone = cloneInto("fresh clone", "022");
            demo = command(clone.resolve("scripts/demo"), "-n", "2")
                    .env("JAVA_HOME", "")
                    .env("PATH", "/usr/local/bin:/usr/bin:/bin")
                    .env("PANAMPI_NO_BUILD", "")
                    .run();
        }
        return demo;
    }

    /** Returns the repository. The property {@code panampi.check.repository} names one that is there already. */
    static Path repository() {
        if (repository == null) {
            String given = System.getProperty("panampi.check.repository");
            if (given == null) {
                demo();
                repository = deploy(clone, "022", "UTC");
            } else {
                repository = Path.of(given);
            }
        }
        return repository;
    }

    static Path cloneInto(String name, String umask) {
        Path folder = newFolder("clone").resolve(name);
        withUmask(umask, "git")
                .args("clone", "--quiet", Project.root().toUri().toString(), folder.toString())
                .run()
                .assertStatus(0);
        return folder;
    }

    /** Builds a checkout's release. Nothing goes to the user's local repository. */
    static Path deploy(Path checkout, String umask, String timeZone) {
        Path folder = newFolder("repository");
        withUmask(umask, checkout.resolve("scripts/release"))
                .args("deploy", "-Dmaven.install.skip", "-DaltDeploymentRepository=check::" + folder.toUri())
                .env("TZ", timeZone)
                .run()
                .assertStatus(0);
        return folder;
    }

    private static Job withUmask(String umask, Object program) {
        return command("bash", "-c", "umask " + umask + " && exec \"$0\" \"$@\"", program);
    }

    static String version() {
        return Stream.of(group().resolve("panampi-bom").toFile().list())
                .filter(name -> !name.startsWith("maven-metadata"))
                .findFirst()
                .orElseThrow();
    }

    static Path group() {
        return repository().resolve("io/github/panampi");
    }

    /** Returns a published file, such as {@code file("panampi-mpi", "-sources.jar")}. */
    static Path file(String artifact, String ending) {
        return group().resolve(artifact, version(), artifact + "-" + version() + ending);
    }

    /** Unpacks the archive into a folder, and returns the top of what it held. */
    static Path unpack(Path folder) {
        command("tar", "-xzf", file("panampi-cli", "-bin.tar.gz"), "-C", folder)
                .run()
                .assertSuccess();
        return folder.resolve("panampi-" + version());
    }

    static Path newFolder(String prefix) {
        try {
            return Files.createTempDirectory(Files.createDirectories(workFolder()), prefix);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path workFolder() {
        return Project.root().resolve("tests/target/install");
    }

    /** Returns a job of any words, with time for a whole build. */
    static Job command(Object... words) {
        List<String> command = Stream.of(words).map(Object::toString).toList();
        return Job.command(command).timeout(BUILD_TIME);
    }

    static Result assertSolved(Result result) {
        assertThat(result.stdout()).as("%s", result).contains("2 ranks on", "every cell matches the serial solve");
        return result.assertStatus(0);
    }
}
