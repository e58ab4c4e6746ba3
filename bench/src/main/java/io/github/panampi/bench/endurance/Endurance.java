package io.github.panampi.bench.endurance;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import io.github.panampi.launch.LaunchException;
import io.github.panampi.launch.RunningJob;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import mpi.MPI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code scripts/endurance} command. Its status is 1 if any job fails. */
@Command(
        name = "endurance",
        description = "Checks many launches in a row, flat memory in long runs, and random programs.")
public final class Endurance implements Callable<Integer> {
    private static final Duration LAUNCH_LIMIT = Duration.ofSeconds(60);

    private static final Duration SOAK_LIMIT = Duration.ofMinutes(15);

    /** Set by the script. The program belongs to the tests, and each rank compiles it. */
    private static final String MODEL_SOURCE = "panampi.endurance.model";

    private enum Part {
        MPI,
        SHMEM,
        SHMEM_SMALL_HEAP,
        MEMORY,
        MODEL
    }

    private record Outcome(boolean clean, String output) {}

    @Option(names = "--mpi", paramLabel = "PATH", description = "A library or prefix. Default: each that is installed.")
    private List<Path> libraries = new ArrayList<>();

    @Option(names = "--launches", paramLabel = "N", description = "Launches in a row. Default: ${DEFAULT-VALUE}.")
    private int launches = 100;

    @Option(
            names = "--operations",
            paramLabel = "N",
            description = "Random operations on each library. Default: ${DEFAULT-VALUE}.")
    private long operations = 30_000;

    @Option(names = "--seed", paramLabel = "N", description = "Their first seed. Default: a fresh one.")
    private @Nullable Long seed;

    @Option(names = "--ranks", paramLabel = "N", description = "The size of their job. Default: ${DEFAULT-VALUE}.")
    private int ranks = 4;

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
        if (launches < 1 || operations < 1 || ranks < 1) {
            System.err.println("endurance: --launches, --operations and --ranks take a number from 1");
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
            case MODEL -> drawPrograms(library);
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

    private boolean drawPrograms(Installation library) throws IOException, InterruptedException {
        long first = seed == null ? ThreadLocalRandom.current().nextLong(1L << 60) : seed;
        Path folder = Files.createTempDirectory("panampi-model");
        List<String> arguments = List.of(folder.toString(), Long.toString(first), Long.toString(operations));
        JavaJob job = new JavaJob(library, ranks)
                .jvmOptions(List.of("-XX:+UseSerialGC"))
                .main(System.getProperty("java.class.path"), System.getProperty(MODEL_SOURCE), arguments);
        // Rank 0 notes each of its operations there.
        File journal = folder.resolve("rank-0.txt").toFile();
        Outcome outcome = finish(job, LAUNCH_LIMIT, journal::lastModified);
        System.out.println("  from seed " + first + " on " + ranks + " ranks" + (outcome.clean ? ":" : " FAILED:"));
        System.out.print(outcome.output.indent(4));
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                if (!outcome.clean && file.toString().endsWith(".txt")) {
                    System.out.print(Files.readString(file).indent(4));
                }
                Files.delete(file);
            }
        }
        Files.delete(folder);
        return outcome.clean;
    }

    private static JavaJob job(Installation library, Class<?> main, String... arguments) {
        return new JavaJob(library, 2).main(System.getProperty("java.class.path"), main.getName(), List.of(arguments));
    }

    /** A job is clean if it ends in time, with status 0, and leaves no process. */
    private static Outcome finish(JavaJob job, Duration limit) throws IOException, InterruptedException {
        return finish(job, limit, () -> 0);
    }

    /** The time starts anew as long as a sign of progress changes. */
    private static Outcome finish(JavaJob job, Duration limit, LongSupplier progress)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile("panampi-endurance", ".log");
        try {
            RunningJob running = RunningJob.start(
                    job.processBuilder().redirectErrorStream(true).redirectOutput(log.toFile()));
            boolean ended;
            long seen;
            do {
                seen = progress.getAsLong();
                ended = running.launcher().waitFor(limit);
            } while (!ended && progress.getAsLong() != seen);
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
