package io.github.panampi.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.launch.RunningJob;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A job that is running. Closing it kills whatever is left. */
public final class StartedJob implements AutoCloseable {
    /** A launcher may return while the ranks that it has killed are still dying. */
    private static final Duration LINGER = Duration.ofSeconds(10);

    private static final Duration POLL = Duration.ofMillis(20);

    private final Path streams = Project.newFolder("streams");
    private final long start = System.nanoTime();
    private final Path directory;
    private final Duration timeout;
    private final boolean crashExpected;
    private final RunningJob job;

    StartedJob(ProcessBuilder builder, String input, Duration timeout, boolean crashExpected) {
        this.directory = builder.directory().toPath();
        this.timeout = timeout;
        this.crashExpected = crashExpected;
        try {
            builder.redirectInput(
                    Files.writeString(streams.resolve("in"), input).toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        job = RunningJob.start(builder.redirectOutput(streams.resolve("out").toFile())
                .redirectError(streams.resolve("err").toFile()));
    }

    /** Returns the id of the launcher, or of the {@code panampi} command. */
    public long pid() {
        return job.launcher().pid();
    }

    /** Waits for a whole line, on either stream, in which a regular expression is found. */
    public MatchResult awaitLine(String regex) {
        Pattern pattern = Pattern.compile(regex);
        while (true) {
            boolean hopeless = !job.launcher().isAlive() || remaining().isNegative();
            Optional<MatchResult> match = (wholeLines("out") + wholeLines("err"))
                    .lines()
                    .flatMap(line -> pattern.matcher(line).results())
                    .findFirst();
            if (match.isPresent()) {
                return match.get();
            }
            if (hopeless) {
                throw new AssertionError("No line matched " + regex + "\n" + result(-1));
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** Sends a signal such as "TERM" to the launcher, or to the {@code panampi} command. */
    public void signal(String name) {
        signal(name, pid());
    }

    /** Sends a signal to one of this job's processes, such as a rank that has printed its id. */
    public void signal(String name, long pid) {
        assertThat(pid == pid() || job.launcher().descendants().anyMatch(process -> process.pid() == pid))
                .as("process %d belongs to the job", pid)
                .isTrue();
        Job.command(List.of("bash", "-c", "kill -s " + name + " " + pid)).run().assertStatus(0);
    }

    /** Sends a signal to the process group that the job's first process leads, as a terminal does. */
    public void signalGroup(String name) {
        Job.command(List.of("bash", "-c", "kill -s " + name + " -- -" + pid()))
                .run()
                .assertStatus(0);
    }

    /** Waits for the job's end, and checks that it left nothing behind. */
    public Result finish() {
        try {
            if (!job.launcher().waitFor(remaining())) {
                throw new AssertionError("The job did not end within " + timeout.toSeconds() + " s\n" + result(-1));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting for the job", e);
        }
        List<ProcessHandle> left = job.reap(LINGER);
        Result result = result(job.launcher().exitValue());
        assertThat(left).as("processes left by the job: %s", result).isEmpty();
        if (!crashExpected) {
            assertThat(result.crashLogs()).as("JVM crash logs: %s", result).isEmpty();
        }
        return result;
    }

    @Override
    public void close() {
        job.stop(Duration.ofSeconds(3));
    }

    private Duration remaining() {
        return timeout.minusNanos(System.nanoTime() - start);
    }

    private Result result(int status) {
        return new Result(status, read("out"), read("err"), directory);
    }

    private String wholeLines(String stream) {
        String text = read(stream);
        return text.substring(0, text.lastIndexOf('\n') + 1);
    }

    private String read(String stream) {
        try {
            return new String(Files.readAllBytes(streams.resolve(stream)), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
