package io.github.panampi.tests.install;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.StartedJob;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A Slurm of two nodes with two cores each, in network namespaces. */
final class Slurm implements AutoCloseable {
    private final Path folder;
    private final StartedJob daemons;

    /** Starts the daemons. The folder's path must be short, since it holds sockets. */
    Slurm(Path folder) {
        this.folder = folder;
        Path script = Project.root().resolve("tests/src/test/resources/install/slurm-nodes");
        daemons = inFolder(List.of("bash", script.toString()))
                .timeout(Duration.ofMinutes(30))
                .start();
    }

    void awaitReady() {
        daemons.awaitLine("^ready$");
    }

    /** Returns a command as it would be typed on the first node. The nodes share a kernel, so UCX is kept to TCP. */
    Job command(String... words) {
        return inFolder(List.of("nsenter", "--target", Long.toString(daemons.pid()), "--net", "--uts"))
                .args("--mount", "--wd=" + folder)
                .args(words)
                .env("UCX_TLS", "self,tcp");
    }

    private Job inFolder(List<String> command) {
        return Job.command(command)
                .env("SLURM_CONF", folder.resolve("slurm.conf").toString())
                .directory(folder)
                .timeout(Duration.ofMinutes(3));
    }

    @Override
    public void close() {
        daemons.close();
    }
}
