package io.github.panampi.bench.endurance;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import io.github.panampi.launch.LaunchException;
import io.github.panampi.launch.RunningJob;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code scripts/endurance} command. Its status is 1 if any job fails. */
@Command(name = "endurance", description = "Checks many launches in a row, and that long runs keep their memory flat.")
public final class Endurance implements Callable<Integer> {
    private static final Duration LAUNCH_LIMIT = Duration.ofSeconds(60);
    private static final Duration SOAK_LIMIT = Duration.ofMinutes(15);

    private enum Part {
        MPI,
        SHMEM,
        SHMEM_SMALL_HEAP,
        MEMORY
    }

    private record Outcome(boolean clean, String output) {}

    @Option(names = "--mpi", paramLabel = "PATH", description = "A library or prefix. Default: each that is installed.")
    private List<Path> libraries = new ArrayList<>();

    @Option(names = "--launches", paramLabel = "N", description = "Launches in a row. Default: ${DEFAULT-VALUE}.")
    private int launches = 100;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Part> parts = new ArrayList<>();

    private Endurance() {}

    /** Runs the command. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new Endurance())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (launches < 1) {
            System.err.println("endurance: --launches takes a number from 1, not " + launches);
            return 2;
        }
        try {
            List<Installation> chosen = libraries.isEmpty()
                    ? Installations.all()
                    : libraries.stream().map(Installations::at).toList();
            boolean passed = true;
            for (Installation library : chosen.isEmpty() ? List.of(Installations.preferred()) : chosen) {
                System.out.println(library.name());
                for (Part part : parts.isEmpty() ? List.of(Part.values()) : parts) {
                    passed &= run(library, part);
                }
            }
            return passed ? 0 : 1;
        } catch (LaunchException e) {
            System.err.println("endurance: " + e.getMessage());
            return 1;
        }
    }

    private boolean run(Installation library, Part part) throws IOException, InterruptedException {
        if ((part == Part.SHMEM || part == Part.SHMEM_SMALL_HEAP)
                && library.shmem().isEmpty()) {
            System.out.println("  " + part + " was not run: this library has no OpenSHMEM");
            // That is a failure only where both were asked for by name.
            return libraries.isEmpty() || parts.isEmpty();
        }
        return switch (part) {
            case MPI -> launchInARow(library, "MPI", "-XX:+UseSerialGC");
            case SHMEM -> launchInARow(library, "OpenSHMEM", "-XX:+UseG1GC");
            case SHMEM_SMALL_HEAP -> launchInARow(library, "OpenSHMEM", "-XX:+UseG1GC", "-Xmx256m");
            case MEMORY -> soak(library);
        };
    }

    private boolean launchInARow(Installation library, String model, String... options)
            throws IOException, InterruptedException {
        JavaJob job = job(library, Visit.class, model)
                .jvmOptions(List.of("-XX:TieredStopAtLevel=1"))
                .jvmOptions(List.of(options));
        int failed = 0;
        for (int launch = 1; launch <= launches; launch++) {
            Outcome outcome = finish(job, LAUNCH_LIMIT);
            if (!outcome.clean || !outcome.output.equals(Visit.DONE + "\n")) {
                failed++;
                System.out.println("  launch " + launch + " FAILED:\n" + outcome.output.indent(4));
            }
        }
        System.out.println("  " + model + " with " + String.join(" ", options) + ": " + (launches - failed) + " of "
                + launches + " launches ended with status 0 and no warning");
        return failed == 0;
    }

    private static boolean soak(Installation library) throws IOException, InterruptedException {
        // A heap that is resident from the start leaves only native memory to grow.
        JavaJob job = job(library, Soak.class)
                .jvmOptions(List.of("-XX:+UseSerialGC", "-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch"));
        Outcome outcome = finish(job, SOAK_LIMIT);
        System.out.print((outcome.clean ? outcome.output : "FAILED:\n" + outcome.output).indent(2));
        return outcome.clean;
    }

    private static JavaJob job(Installation library, Class<?> main, String... arguments) {
        return new JavaJob(library, 2).main(System.getProperty("java.class.path"), main.getName(), List.of(arguments));
    }

    /** A job is clean if it ends in time, with status 0, and leaves no process. */
    private static Outcome finish(JavaJob job, Duration limit) throws IOException, InterruptedException {
        Path log = Files.createTempFile("panampi-endurance", ".log");
        try {
            RunningJob running = RunningJob.start(
                    job.processBuilder().redirectErrorStream(true).redirectOutput(log.toFile()));
            boolean ended = running.launcher().waitFor(limit);
            boolean noneLeft = running.reap(Duration.ofSeconds(5)).isEmpty();
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            return new Outcome(
                    ended && noneLeft && running.launcher().exitValue() == 0,
                    ended ? output : output + "It did not end within " + limit.toSeconds() + " s");
        } finally {
            Files.delete(log);
        }
    }
}
