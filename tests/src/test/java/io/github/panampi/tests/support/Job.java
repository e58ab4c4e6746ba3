package io.github.panampi.tests.support;

import io.github.panampi.launch.JavaJob;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Describes a real job for a test. However it ends, it must leave no process and no JVM crash log. */
public final class Job {
    private final Function<Job, ProcessBuilder> process;
    private final List<String> arguments = new ArrayList<>();
    private final List<String> prefix = new ArrayList<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private final Map<Integer, String> rankOptions = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> unset = new ArrayList<>(List.of("PANAMPI_LIBRARY"));
    private int ranks = 2;
    private Duration timeout = Duration.ofSeconds(90);
    private String input = "";
    private Path directory = Project.newFolder("job");
    private boolean crashExpected;
    private boolean shipped;

    private Job(Function<Job, ProcessBuilder> process) {
        this.process = process;
    }

    /** Runs a main class of the test class path as {@code panampi run} would, without that command's own JVM. */
    public static Job of(Library library, Class<?> main) {
        return of(library, main.getName());
    }

    /** Runs whatever {@code java} takes as its main class, such as a source file. */
    public static Job of(Library library, String main) {
        return new Job(job -> {
            JavaJob ranks = new JavaJob(library.installation(), job.ranks).jvmOptions(job.allJvmOptions());
            job.rankOptions.forEach(ranks::jvmOption);
            return ranks.main(Project.classPath(), main, job.arguments).processBuilder();
        });
    }

    /** Runs a main class through {@code scripts/panampi run}, with more of that command's options. */
    public static Job viaPanampi(Library library, Class<?> main, String... runOptions) {
        return new Job(job -> {
                    List<String> command = new ArrayList<>(List.of(script(), "run", "-n", Integer.toString(job.ranks)));
                    command.addAll(List.of("--mpi", library.file().toString()));
                    job.allJvmOptions().forEach(option -> command.add("-J" + option));
                    Shortcuts.options(false).forEach(option -> command.add("-J" + option));
                    command.addAll(List.of(runOptions));
                    command.addAll(List.of("-cp", Project.classPath(), main.getName()));
                    return job.withArguments(command);
                })
                .asShipped();
    }

    /** Runs a main class under a library's bare {@code mpiexec}. The ranks are not told which library to load. */
    public static Job viaMpiexec(Library launcherOf, Class<?> main) {
        return new Job(job -> {
            List<String> command = new ArrayList<>(List.of(launcherOf.launcher().toString()));
            if (launcherOf.hasShmem()) {
                command.add("--oversubscribe");
            }
            command.addAll(List.of("-n", Integer.toString(job.ranks)));
            command.addAll(job.javaCommand(main));
            // The same environment as for any other job, which allows root and keeps traffic on shared memory.
            return new JavaJob(launcherOf.installation(), job.ranks)
                    .processBuilder()
                    .command(job.withArguments(command).command());
        });
    }

    /** Runs a main class under plain {@code java}, with no launcher and no library chosen. */
    public static Job java(Class<?> main) {
        return new Job(job -> job.withArguments(job.javaCommand(main)));
    }

    /** Runs {@code scripts/panampi} with exactly these arguments. */
    public static Job panampi(String... arguments) {
        return command(List.of(script())).args(arguments);
    }

    /** Runs any command. */
    public static Job command(List<String> command) {
        return new Job(job -> job.withArguments(command)).asShipped();
    }

    /** Sets the number of ranks, which is 2 otherwise. */
    public Job ranks(int count) {
        ranks = count;
        return this;
    }

    public Job args(String... values) {
        arguments.addAll(List.of(values));
        return this;
    }

    /** Adds JVM options. Jobs run with C1 and the serial collector unless these choose otherwise. */
    public Job jvm(String... options) {
        jvmOptions.addAll(List.of(options));
        return this;
    }

    /** Gives one rank of a job made by {@link #of} one more JVM option. */
    public Job jvmOfRank(int rank, String option) {
        rankOptions.put(rank, option);
        return this;
    }

    public Job env(String name, String value) {
        environment.put(name, value);
        return this;
    }

    public Job withoutEnv(String name) {
        unset.add(name);
        return this;
    }

    public Job timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    public Job stdin(String text) {
        input = text;
        return this;
    }

    /** Sets the working directory, which is a new one otherwise. */
    public Job directory(Path folder) {
        directory = folder;
        return this;
    }

    /**
     * Leaves out the {@link Shortcuts}, for a test of how a JVM or a library starts, ends or runs out of memory. A
     * command never has them, except that {@link #viaPanampi} keeps MPICH 4's agent.
     */
    public Job asShipped() {
        shipped = true;
        return this;
    }

    /** Runs the job as {@code "$@"} of a bash script, as for a pipeline. */
    public Job inScript(String text) {
        prefix.addAll(List.of("bash", "-c", text, "bash"));
        return this;
    }

    /**
     * Gives the job a {@code /dev/shm} of its own, of a size such as "64m". What is left there afterwards is printed, each
     * name on a line that starts with "left".
     */
    public Job withOwnSharedMemory(String size) {
        prefix.addAll(0, List.of("unshare", "--map-root-user", "--mount", "--propagation", "private"));
        if (command(prefix.subList(0, 5)).args("true").run().status() != 0) {
            Project.lacks("A /dev/shm of a job's own needs user and mount namespaces");
        }
        return inScript("mount -t tmpfs -o size=" + size + " tmpfs /dev/shm || exit; \"$@\"; status=$?;"
                + " ls /dev/shm | sed 's/^/left /'; exit $status");
    }

    /** Allows {@code hs_err} files, for a test that shows what a remedy prevents. */
    public Job expectCrash() {
        crashExpected = true;
        return this;
    }

    /** Runs the job to its end. */
    public Result run() {
        try (StartedJob started = start()) {
            return started.finish();
        }
    }

    /** Starts the job, for a test that watches or signals it. */
    public StartedJob start() {
        ProcessBuilder builder = process.apply(this).directory(directory.toFile());
        builder.command().addAll(0, prefix);
        unset.forEach(builder.environment()::remove);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // Maven is running the tests, so the jars must not be rebuilt beneath it.
        builder.environment().put("PANAMPI_NO_BUILD", "1");
        builder.environment().putAll(environment);
        return new StartedJob(builder, input, timeout, crashExpected);
    }

    private List<String> allJvmOptions() {
        List<String> options = new ArrayList<>(List.of("-ea", Shortcuts.FIRST_COMPILER, "-XX:-CreateCoredumpOnCrash"));
        if (jvmOptions.stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"))) {
            options.add(Shortcuts.COLLECTOR);
        }
        if (!shipped && jvmOptions.stream().noneMatch(option -> option.contains("Tiered"))) {
            options.add(Shortcuts.LATE_COMPILING);
        }
        if (!shipped) {
            options.addAll(Shortcuts.options(true));
        }
        options.addAll(jvmOptions);
        return options;
    }

    private List<String> javaCommand(Class<?> main) {
        List<String> command =
                new ArrayList<>(List.of(JavaJob.java().toString(), "--enable-native-access=ALL-UNNAMED"));
        command.addAll(allJvmOptions());
        command.addAll(List.of("-cp", Project.classPath(), main.getName()));
        return command;
    }

    private ProcessBuilder withArguments(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command));
        builder.command().addAll(arguments);
        return builder;
    }

    private static String script() {
        return Project.root().resolve("scripts/panampi").toString();
    }
}
