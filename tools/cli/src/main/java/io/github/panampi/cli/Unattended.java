package io.github.panampi.cli;

import io.github.panampi.launch.RunningJob;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.OptionalInt;

/** Runs a job of the command's own, with no input and a time limit. */
final class Unattended {
    private static final Duration GRACE = Duration.ofSeconds(3);

    private Unattended() {}

    /** Returns the job's status, or nothing if it had to be stopped. */
    static OptionalInt run(ProcessBuilder launcher, Redirect output, Duration limit)
            throws IOException, InterruptedException {
        RunningJob job = RunningJob.start(launcher.redirectErrorStream(true).redirectOutput(output));
        job.launcher().getOutputStream().close();
        boolean ended = job.launcher().waitFor(limit);
        job.stop(GRACE);
        return ended ? OptionalInt.of(job.launcher().exitValue()) : OptionalInt.empty();
    }
}
