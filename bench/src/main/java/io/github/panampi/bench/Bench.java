package io.github.panampi.bench;

import io.github.panampi.bench.report.Plot;
import io.github.panampi.bench.report.Results;
import io.github.panampi.bench.report.Table;
import io.github.panampi.bench.suite.Suite;
import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compiles the C baselines, runs the suite on two ranks, and stores the results. */
@Command(
        name = "scripts/bench",
        description = "Measures panampi against C on two ranks. Run it with nothing else running.",
        sortOptions = false)
public final class Bench implements Callable<Integer> {
    @Option(names = "--mpi", paramLabel = "PATH", description = "An MPI library, or its installation prefix.")
    private @Nullable Path mpi;

    @Option(names = "--quick", description = "Fewer sizes and rounds.")
    private boolean quick;

    @Option(names = "--bytes", split = ",", paramLabel = "N", description = "Other message sizes: multiples of 8.")
    private List<Integer> sizes = List.of();

    @Option(names = "--out", paramLabel = "DIR", description = "Where results.json and plot.svg go.")
    private Path out = Path.of(
            "bench-results",
            LocalDateTime.now(ZoneId.systemDefault()).format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss")));

    @Option(
            names = "--mpi-jar",
            paramLabel = "FILE",
            description = "Open MPI's own mpi.jar, as one more rival in CompatPingPong. It must belong to the library.")
    private @Nullable Path mpiJar;

    @Option(names = "-J", paramLabel = "OPTION", description = "An option for the ranks' JVMs.")
    private List<String> jvmOptions = List.of();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Parameters(paramLabel = "BENCHMARK", description = "The benchmarks to run; by default, all.")
    private List<String> names = List.of();

    private Bench() {}

    /** Runs the command. */
    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench())
                .setExecutionExceptionHandler((failure, command, _) -> {
                    command.getErr().println("bench: " + failure.getMessage());
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Installation installation = mpi == null ? Installations.preferred() : Installations.at(mpi);
        Path results = out.toAbsolutePath().resolve("results.json");
        if (Files.exists(results)) {
            throw new IOException(results + " exists: choose another folder with --out");
        }
        Map<Suite.Job, List<String>> runs = runs(installation);
        Path build = Files.createDirectories(out.toAbsolutePath().resolve("c"));
        Path baselines = Baselines.compile(installation, build);

        System.out.print(
                installation.name() + ", 2 ranks. Ratios are times over the first rival's.\n" + Table.header());
        for (List<String> ofOneJob : runs.values()) {
            int status = launch(installation, baselines, results, ofOneJob);
            if (status != 0) {
                return status;
            }
        }
        Files.writeString(out.resolve("plot.svg"), Plot.of(Results.read(results)));
        System.out.println("Wrote results.json and plot.svg in " + out);
        return 0;
    }

    private int launch(Installation installation, Path baselines, Path results, List<String> runs)
            throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(results.toString(), quick ? "120" : "360"));
        arguments.addAll(runs);
        JavaJob job = new JavaJob(installation, 2)
                .jvmOptions(List.of("-D" + Suite.BASELINES + "=" + baselines))
                // JMH uses sun.misc.Unsafe, which each rank would warn of.
                .jvmOptions(List.of("--sun-misc-unsafe-memory-access=allow"))
                .jvmOptions(jvmOptions)
                .main(System.getProperty("java.class.path"), Suite.class.getName(), arguments);
        if (mpiJar != null) {
            job.jvmOptions(List.of(
                    "-D" + Suite.OTHER_JAR + "=" + mpiJar.toRealPath(),
                    "-Djava.library.path=" + installation.library().getParent()));
        }
        return job.processBuilder().inheritIO().start().waitFor();
    }

    private Map<Suite.Job, List<String>> runs(Installation installation) {
        if (sizes.stream().anyMatch(size -> size <= 0 || size % Double.BYTES != 0 || size > 256 << 20)) {
            throw new IllegalArgumentException("--bytes takes multiples of 8 up to 256 MiB, not " + sizes);
        }
        Map<Suite.Job, List<String>> runs = new EnumMap<>(Suite.Job.class);
        for (Suite.Entry entry : names.isEmpty()
                ? Suite.ENTRIES
                : names.stream().map(Suite::named).toList()) {
            if (entry.job() != Suite.Job.MPI && installation.shmem().isEmpty()) {
                if (names.isEmpty()) {
                    continue;
                }
                throw new IllegalArgumentException(
                        entry.name() + " needs OpenSHMEM, which " + installation.name() + " does not have");
            }
            List<Integer> usual = quick ? entry.quickSizes() : entry.sizes();
            for (int size : sizes.isEmpty() || usual.contains(0) ? usual : sizes) {
                runs.computeIfAbsent(entry.job(), _ -> new ArrayList<>())
                        .addAll(List.of(entry.name(), Integer.toString(size)));
            }
        }
        return runs;
    }
}
