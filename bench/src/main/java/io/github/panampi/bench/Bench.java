package io.github.panampi.bench;

import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.bench.report.Plot;
import io.github.panampi.bench.report.Results;
import io.github.panampi.bench.report.Table;
import io.github.panampi.bench.suite.Growth;
import io.github.panampi.bench.suite.Suite;
import io.github.panampi.launch.Abi;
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
import java.util.List;
import java.util.Objects;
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
            description = "Open MPI's own mpi.jar, to measure its JNI binding too. It must belong to the library.")
    private @Nullable Path mpiJar;

    @Option(
            names = "--launches",
            paramLabel = "N",
            description = "Jobs of each rival in SeparateJobs and StartUp. Default: 15; quick, 3.")
    private @Nullable Integer launches;

    @Option(names = "--python", paramLabel = "FILE", description = "A Python with mpi4py. Default: ${DEFAULT-VALUE}.")
    private String python = "python3";

    @Option(
            names = "-J",
            paramLabel = "OPTION",
            description = "An option for the ranks' JVMs, except in SeparateJobs and StartUp.")
    private List<String> jvmOptions = List.of();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Parameters(
            paramLabel = "BENCHMARK",
            completionCandidates = Plan.Names.class,
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all that can run here.")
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
        if (mpiJar != null && (!Files.isRegularFile(mpiJar) || installation.abi() != Abi.OPEN_MPI)) {
            throw new IOException("--mpi-jar takes the mpi.jar of the Open MPI under test, and " + mpiJar + " is none");
        }
        int turns = Objects.requireNonNullElse(launches, quick ? 3 : 15);
        if (turns < 1 || turns > 1000) {
            throw new IllegalArgumentException("--launches takes 1 to 1000, not " + turns);
        }
        Plan plan = new Plan(installation, names, sizes, quick, mpiJar != null, python);
        Path build = Files.createDirectories(out.toAbsolutePath().resolve("build"));
        Path baselines = Baselines.loops(installation, build);
        Results.begin(results, installation.name());
        System.out.println(installation.name() + ", 2 ranks. Ratios are times over the first rival's.");
        plan.omissions().forEach(System.out::println);
        System.out.print(plan.hasRatios() ? Table.header() : "");

        for (List<Plan.Run> runs : plan.suiteJobs()) {
            List<String> arguments = new ArrayList<>(List.of(results.toString(), quick ? "120" : "360"));
            runs.forEach(run -> arguments.addAll(List.of(run.name(), Integer.toString(run.bytes()), plan.next())));
            launch(installation, baselines, List.of(), Suite.class, arguments);
        }
        for (int bytes : plan.separateSizes()) {
            report(results, plan.next(), new SeparateJobs(installation, build).measure(bytes, turns));
        }
        for (int bytes : plan.mpi4pySizes()) {
            report(results, plan.next(), new Mpi4py(installation, python, build).measure(bytes, quick ? 31 : 91));
        }
        if (plan.has(Shuffle.NAME)) {
            report(results, plan.next(), new Shuffle(installation, python, build, jvmOptions).measure(quick ? 1 : 5));
        }
        if (plan.has(StartUp.NAME)) {
            report(results, plan.next(), new StartUp(installation, build, mpiJar, !quick).measure(turns));
        }
        System.out.print(plan.growth().isEmpty() ? "" : Table.growthHeader());
        for (Growth.Work work : plan.growth()) {
            List<String> arguments = List.of(results.toString(), plan.next(), work.name());
            launch(installation, baselines, Growth.JVM_OPTIONS, Growth.class, arguments);
        }

        Results all = Results.read(results);
        if (Plot.isPossible(all)) {
            Files.writeString(out.resolve("plot.svg"), Plot.of(all));
        }
        System.out.println("Wrote results.json" + (Plot.isPossible(all) ? " and plot.svg" : "") + " in " + out);
        return 0;
    }

    private static void report(Path results, String progress, List<Measurement> measurements) throws IOException {
        System.out.print(Table.rows(progress, measurements));
        Results.add(results, measurements, List.of());
    }

    private void launch(
            Installation installation, Path baselines, List<String> options, Class<?> main, List<String> arguments)
            throws IOException, InterruptedException {
        JavaJob job = new JavaJob(installation, 2)
                .jvmOptions(List.of("-D" + Suite.BASELINES + "=" + baselines))
                // JMH uses sun.misc.Unsafe, which each rank would warn of.
                .jvmOptions(List.of("--sun-misc-unsafe-memory-access=allow"))
                .jvmOptions(options)
                .jvmOptions(jvmOptions)
                .main(System.getProperty("java.class.path"), main.getName(), arguments);
        if (mpiJar != null) {
            job.jvmOptions(List.of(
                    "-D" + Suite.OTHER_JAR + "=" + mpiJar.toRealPath(),
                    "-Djava.library.path=" + installation.library().getParent()));
        }
        ProcessBuilder process = job.processBuilder().inheritIO();
        if (mpiJar != null) {
            // The other binding shares the process, and must keep Open MPI's own value.
            process.environment().putIfAbsent("OMPI_MCA_pml_ob1_max_rdma_per_request", "4");
        }
        int status = process.start().waitFor();
        if (status != 0) {
            throw new IOException("A job ended with status " + status + ". The results so far are in " + out);
        }
    }
}
