package io.github.panampi.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.JavaJob;
import io.github.panampi.launch.RunningJob;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs programs that are not part of the Java suite, on equal terms with it. */
final class Jobs {
    private static final Duration LIMIT = Duration.ofMinutes(3);

    /** How a process ended, what it printed on both streams, and its time from launch to exit. */
    record Ending(int status, String output, long nanos) {}

    private Jobs() {}

    /** Returns a plain {@code mpiexec} with the options and variables that {@code panampi run} gives it. */
    static ProcessBuilder mpiexec(Installation mpi, int ranks, List<String> program) {
        ProcessBuilder builder = new JavaJob(mpi, ranks).processBuilder();
        List<String> command = builder.command();
        command.subList(command.indexOf("-n") + 2, command.size()).clear();
        // A rank of panampi's sets this itself, and its rivals must start as quickly.
        if (!OperatingSystem.current().mayRegisterMemory()) {
            builder.environment().putIfAbsent(Setting.UCX_MEMORY_EVENTS.variable(), Setting.UCX_MEMORY_EVENTS.value());
        }
        // It hides java from Open MPI, which would add its mpi.jar to the class path.
        command.add("env");
        command.addAll(program);
        return builder;
    }

    /** The same for a program without panampi, which needs the settings that panampi makes from inside a rank. */
    static ProcessBuilder mpiexecOfOther(Installation mpi, int ranks, List<String> program) {
        ProcessBuilder builder = mpiexec(mpi, ranks, program);
        builder.environment().putIfAbsent("OMPI_MCA_memory", "^patcher");
        builder.environment().putIfAbsent("UCX_ERROR_SIGNALS", "");
        return builder;
    }

    /** Runs a process that must succeed. */
    static Ending succeed(ProcessBuilder builder) throws IOException, InterruptedException {
        Ending ending = finish(builder);
        if (ending.status != 0) {
            throw new IOException(String.join(" ", builder.command()) + " ended with status " + ending.status + ":\n"
                    + ending.output);
        }
        return ending;
    }

    static Ending finish(ProcessBuilder builder) throws IOException, InterruptedException {
        Path log = Files.createTempFile("panampi-bench", ".log");
        try {
            builder.redirectErrorStream(true).redirectOutput(log.toFile());
            long start = System.nanoTime();
            RunningJob job = RunningJob.start(builder);
            job.launcher().getOutputStream().close();
            if (!job.launcher().waitFor(LIMIT)) {
                job.stop(Duration.ofSeconds(5));
                throw new IOException(
                        String.join(" ", builder.command()) + " did not end within " + LIMIT.toSeconds() + " s");
            }
            long nanos = System.nanoTime() - start;
            return new Ending(job.launcher().exitValue(), new String(Files.readAllBytes(log), UTF_8), nanos);
        } finally {
            Files.delete(log);
        }
    }
}
