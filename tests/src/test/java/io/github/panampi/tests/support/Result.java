package io.github.panampi.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** How a job ended, what it printed, and its working directory. A failed assertion shows all of it. */
public record Result(int status, String stdout, String stderr, Path directory) {
    public Result assertStatus(int expected) {
        assertThat(status).as("%s", this).isEqualTo(expected);
        return this;
    }

    /** Asserts status 0 and nothing on standard error. */
    public Result assertSuccess() {
        assertThat(stderr).as("%s", this).isEmpty();
        return assertStatus(0);
    }

    public Result assertFailure() {
        assertThat(status).as("%s", this).isNotZero();
        return this;
    }

    /** Asserts that a text is in exactly one line of the two streams. */
    public Result assertPrintedOnce(String text) {
        assertThat(output().lines().filter(line -> line.contains(text)))
                .as("lines with '%s' in %s", text, this)
                .hasSize(1);
        return this;
    }

    /** Returns the lines of standard output. */
    public List<String> lines() {
        return stdout.lines().toList();
    }

    /** Returns both streams. */
    public String output() {
        return stdout + stderr;
    }

    public List<Path> crashLogs() {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.getFileName().toString().startsWith("hs_err"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return "status " + status + " in " + directory + "\n--- stdout\n" + stdout + "--- stderr\n" + stderr;
    }
}
