package io.github.panampi.cli;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import io.github.panampi.launch.LaunchException;
import io.github.panampi.lifecycle.settings.Setting;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** {@code panampi doctor}. */
@Command(
        name = "doctor",
        description = "Lists the JDK and each MPI and OpenSHMEM, and tries each on 2 ranks. "
                + "The status is 1 if anything is wrong.",
        footer = {"  panampi doctor", "  panampi doctor --mpi /opt/mpich"})
final class DoctorCommand implements Callable<Integer> {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final int SHOWN_LINES = 20;

    @Option(names = "--mpi", paramLabel = "PATH", description = "Check only this library file or installation prefix.")
    private @Nullable Path mpi;

    @Option(names = "--launcher", paramLabel = "PROGRAM", description = "Check one library with this launcher.")
    private @Nullable String launcher;

    @Option(names = "--list", description = "Only print each library that has a launcher, the default first.")
    private boolean list;

    @Option(names = "--variables", description = "Only print the library's MPI_T control and performance variables.")
    private boolean variables;

    private int problems;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (variables) {
            return VariableListing.run(job(first(), 1));
        }
        if (list) {
            Stream<Installation> listed = mpi == null
                    ? Stream.concat(Installations.chosen().stream(), Installations.all().stream())
                    : Stream.of(first());
            listed.filter(installation -> installation.launcherProgram().isPresent())
                    .map(Installation::library)
                    .distinct()
                    .forEach(System.out::println);
            return ExitCode.OK;
        }
        System.out.println("JDK " + Runtime.version());
        row("home", System.getProperty("java.home"));

        Set<Installation> installations = new LinkedHashSet<>();
        Installation first = null;
        try {
            first = first();
            installations.add(first);
        } catch (LaunchException e) {
            System.out.println("\nMPI");
            problem(e);
        }
        if (mpi == null && launcher == null) {
            installations.addAll(Installations.all());
        }
        for (Installation installation : installations) {
            examine(installation, mpi == null && installation.equals(first));
        }

        listSettings();
        System.out.println();
        if (installations.size() > 1) {
            System.out.println(
                    "Choose a library with 'panampi run --mpi PATH' or " + Installations.VARIABLE + "=PATH.");
        }
        System.out.println(problems == 0 ? "No problems." : problems + (problems == 1 ? " problem." : " problems."));
        return problems == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Installation first() {
        return mpi == null ? Installations.preferred() : Installations.at(mpi);
    }

    private JavaJob job(Installation installation, int ranks) {
        JavaJob job = new JavaJob(installation, ranks);
        return launcher == null ? job : job.launcher(launcher);
    }

    private static void listSettings() {
        for (Setting.Setter setter : Setting.Setter.values()) {
            System.out.println("\nVariables that " + (setter == Setting.Setter.RANK ? "each rank" : "'panampi run'")
                    + " sets, unless you or a parameter file have chosen");
            for (Setting setting : Setting.values()) {
                if (setting.setter() == setter) {
                    System.out.println("  " + setting.variable() + "=" + setting.value() + ", " + setting.condition());
                    System.out.println("      " + setting.reason());
                }
            }
        }
    }

    private void examine(Installation installation, boolean isDefault) throws IOException, InterruptedException {
        String name;
        Path program;
        try {
            program = job(installation, 1).launcherProgram();
            name = installation.name();
        } catch (LaunchException e) {
            System.out.println("\n" + installation.library());
            problem(e);
            return;
        }
        System.out.println("\n" + name + (isDefault ? " (the default)" : ""));
        row("library", installation.library());
        row("ABI", installation.abi());
        row("launcher", program);
        check(installation, SelfCheck.OfMpi.class);
        if (installation.shmem().isPresent()) {
            row("OpenSHMEM", installation.shmem().get());
            check(installation, SelfCheck.OfShmem.class);
        } else {
            row("OpenSHMEM", "none; Open MPI has it when built with UCX, and Sandia OpenSHMEM works too");
        }
    }

    private void check(Installation installation, Class<?> program) throws IOException, InterruptedException {
        Path log = Files.createTempFile("panampi-doctor", ".log");
        log.toFile().deleteOnExit();
        ProcessBuilder process = job(installation, SelfCheck.RANKS)
                .verbose(true)
                .main(Jars.librariesAndCommand(), program.getName(), List.of())
                .processBuilder();
        OptionalInt status = Unattended.run(process, Redirect.to(log.toFile()), TIMEOUT);
        String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        if (status.orElse(-1) == 0) {
            SelfCheck.versionIn(output).ifPresent(version -> row("version", version));
            SelfCheck.arraysIn(output).ifPresent(way -> row("arrays", way));
            SelfCheck.standardIn(output).ifPresent(standard -> row("standard", standard));
            row("check", "passed on " + SelfCheck.RANKS + " ranks");
            return;
        }
        problems++;
        row("PROBLEM", status.isPresent() ? "the check ended with status " + status.getAsInt() : "the check hung");
        output.lines().limit(SHOWN_LINES).forEach(line -> row("", "| " + line));
        row("fix", fix(installation, output));
    }

    private static String fix(Installation installation, String output) {
        if (output.contains("cannot open shared object file") || output.contains("undefined symbol")) {
            return "Install what 'ldd " + installation.library() + "' does not find, or correct LD_LIBRARY_PATH.";
        }
        List<String> settings = System.getenv().keySet().stream()
                .filter(name -> name.matches(
                        "(OMPI_MCA|PRTE_MCA|PMIX_MCA|UCX|FI|HYDRA|MPIR_CVAR)_.*|LD_PRELOAD|.*JAVA_(TOOL_)?OPTIONS"))
                .sorted()
                .toList();
        return (settings.isEmpty() ? "" : "Try without " + String.join(", ", settings) + ". ")
                + "If a C program also fails under this launcher, reinstall this MPI or choose another.";
    }

    private void problem(LaunchException e) {
        problems++;
        row("PROBLEM", String.valueOf(e.getMessage()).replace("\n", "\n" + " ".repeat(13)));
    }

    private static void row(String label, Object value) {
        System.out.printf("  %-10s %s%n", label, value);
    }
}
