package io.github.panampi.tests.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** The checkout under test. */
public final class Project {
    private Project() {}

    /** Returns the checkout's top folder. It is found from this class's place, so it is right in a rank too. */
    public static Path root() {
        try {
            return Path.of(Project.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolve("../../..")
                    .normalize();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the tests' class path. */
    public static String classPath() {
        return System.getProperty("java.class.path");
    }

    /** Ends a test for want of something on this machine: it fails with CI=true, and is skipped elsewhere. */
    public static void lacks(String problem) {
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(problem);
        }
        Assumptions.abort(problem);
    }

    /** Makes a new folder that stays after the test, for a look at what went wrong. */
    static Path newFolder(String prefix) {
        try {
            return Files.createTempDirectory(Files.createDirectories(root().resolve("tests/target/jobs")), prefix);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
