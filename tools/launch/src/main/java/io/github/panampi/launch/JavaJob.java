package io.github.panampi.launch;

import io.github.panampi.lifecycle.places.ShmemPlaces;
import io.github.panampi.lifecycle.settings.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds the launcher's command that runs this JVM's {@code java} on each rank of a job. */
public final class JavaJob {
    /** The variable in which each rank finds its number. */
    public static final String RANK_VARIABLE = "PANAMPI_RANK";

    /**
     * Left to itself, the JIT compiles the checker's part of a call once on its own and again into each of its callers, which takes
     * the ranks' cores for longer than it ever saves. Rank 0's reading and judging of the logs does gain from inlining.
     */
    private static final List<String> CHECKED = List.of(
            "-Dpanampi.check=true",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,io.github.panampi.lifecycle.os.SharedDowncall::call",
            "-XX:CompileCommand=dontinline,io.github.panampi.lifecycle.tools.*::*",
            "-XX:CompileCommand=dontinline,io.github.panampi.checker.*::*",
            "-XX:CompileCommand=dontinline,io.github.panampi.checker.analysis.*::*,false",
            "-XX:CompileCommand=dontinline,io.github.panampi.checker.log.*::*,false");

    private final Installation installation;
    private final int ranks;
    private final Site site;
    private final List<String> hosts = new ArrayList<>();
    private final List<String> launcherOptions = new ArrayList<>();
    private final Map<String, String> rankEnvironment = new HashMap<>();

    /** Both lists hold words in the form that rank.bash reads. */
    private final List<String> jvmOptions = new ArrayList<>();

    private final List<String> program = new ArrayList<>();
    private final List<String> firstArguments = new ArrayList<>();
    private @Nullable Launcher launcher;
    private boolean attended;
    private boolean spawning;
    private boolean checked;
    private boolean tagOutput;
    private boolean verbose;

    /** Begins a job of some ranks on one library. */
    public JavaJob(Installation installation, int ranks) {
        this(installation, ranks, System.getenv());
    }

    JavaJob(Installation installation, int ranks, Map<String, String> environment) {
        this.installation = installation;
        this.ranks = ranks;
        site = Site.of(environment, installation.library());
    }

    /** Returns the {@code java} of this JVM. A bare name would not do: Open MPI puts its own folder first on PATH. */
    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /** Names the OpenSHMEM library of the ranks. */
    public JavaJob shmem(Path library) {
        return jvmOptions(List.of("-D" + ShmemPlaces.PROPERTY + "=" + library));
    }

    /** Adds JVM options for every rank. */
    public JavaJob jvmOptions(List<String> options) {
        options.forEach(option -> jvmOptions.add("=" + option));
        return this;
    }

    /** Adds a JVM option for one rank. */
    public JavaJob jvmOption(int rank, String option) {
        jvmOptions.add(rank + "=" + option);
        return this;
    }

    /** Sets a variable for the ranks' JVMs on every host, and not for the launcher. */
    public JavaJob rankVariable(String name, String value) {
        rankEnvironment.put(name, value);
        return this;
    }

    /** Gives each rank its number, and then some words, ahead of the arguments of a later {@link #main}. */
    public JavaJob rankFirst(List<String> words) {
        firstArguments.add("rank");
        words.forEach(word -> firstArguments.add("=" + word));
        return this;
    }

    /** Names what each rank runs. */
    public JavaJob main(String classPath, String mainClass, List<String> arguments) {
        program.clear();
        program.addAll(List.of("=-cp", "=" + classPath, "=" + mainClass));
        program.addAll(firstArguments);
        arguments.forEach(argument -> program.add("=" + argument));
        return this;
    }

    /** Spreads the ranks over hosts, each {@code NAME} or {@code NAME:SLOTS}. */
    public JavaJob hosts(List<String> names) {
        hosts.addAll(names);
        return this;
    }

    /** Takes a launcher other than the library's own: a path, or a program on the PATH. */
    public JavaJob launcher(String name) {
        launcher = Launchers.named(name, installation, site);
        return this;
    }

    /** Returns the program that will start the job. */
    public Path launcherProgram() {
        return launcher().program();
    }

    /** Adds options for the launcher itself. */
    public JavaJob launcherOptions(List<String> options) {
        launcherOptions.addAll(options);
        return this;
    }

    /**
     * Says that the {@code panampi} command attends the job: it passes on the user's standard input, which may be long,
     * and takes the ranks' notices out of the output.
     */
    public JavaJob attended() {
        attended = true;
        return this;
    }

    /** Lets the ranks reach processes that they spawn. */
    public JavaJob spawning(boolean on) {
        spawning = on;
        return this;
    }

    /** Says whether the ranks run under the checker, whose jar must be on their class path. */
    public JavaJob checked(boolean on) {
        checked = on;
        return this;
    }

    /** Puts the rank before each line of output. */
    public JavaJob tagOutput(boolean on) {
        tagOutput = on;
        return this;
    }

    /** Keeps all of the launcher's own messages. */
    public JavaJob verbose(boolean on) {
        verbose = on;
        return this;
    }

    /** Tells whether every rank is sure to run on this host. */
    public boolean oneHost() {
        return placement().oneHost();
    }

    /** Tells whether rank 0 expects its input in pieces, for which it asks with notices. */
    public boolean pacesInput() {
        return sendsNotices() && launcher().needsPacedInput(placement()) && !inputIsTyped();
    }

    /** Tells whether an unfinished tagged line comes at once, as a line with a mark that the command must take out. */
    public boolean marksUnfinishedLines() {
        return tagOutput && sendsNotices();
    }

    /** A launcher that labels or redirects the output would keep the notices from arriving as they are. */
    private boolean sendsNotices() {
        return attended && !placement().addsPrograms() && !placement().altersOutput();
    }

    private static boolean inputIsTyped() {
        try {
            String source = Files.readSymbolicLink(Path.of("/proc/self/fd/0")).toString();
            return source.startsWith("/dev/pts/") || source.startsWith("/dev/tty");
        } catch (IOException closed) {
            return false;
        }
    }

    /** Returns the launcher's process, ready to start. */
    public ProcessBuilder processBuilder() {
        Launcher launcher = launcher();
        Placement placement = placement();
        ProcessBuilder builder = new ProcessBuilder();
        builder.environment().keySet().retainAll(site.environment().keySet());
        Set<Setting> settings = JobSettings.of(installation, launcher, placement);
        settings.forEach(setting -> builder.environment().put(setting.variable(), setting.value()));

        List<String> command = builder.command();
        if (attended) {
            command.addAll(launcher.inputCarrier(placement));
        }
        command.add(launcher.program().toString());
        command.addAll(launcher.options(placement));
        command.addAll(launcherOptions);
        // Besides the script's own work, it hides java from Open MPI, which would add its mpi.jar to the class path.
        command.addAll(List.of("-n", Integer.toString(ranks), "bash", "--norc", "-c", rankScript(), "panampi-rank"));
        if (tagOutput) {
            command.add("tag");
        }
        if (sendsNotices()) {
            command.add("notices");
        }
        if (pacesInput()) {
            command.add("paced");
        }
        settings.forEach(setting -> command.add("ours:" + setting + ":" + setting.variable() + "=" + setting.value()));
        if (!rankEnvironment.isEmpty()) {
            command.add("=env");
            rankEnvironment.forEach((name, value) -> command.add("=" + name + "=" + value));
        }
        command.add("=" + java());
        command.add("options");
        command.add("=--enable-native-access=ALL-UNNAMED");
        command.add("=-Dpanampi.library=" + installation.library());
        // Other programs would not join the ranks' closing barrier.
        if (!placement.addsPrograms()) {
            command.add("=-Dpanampi.allRanksJava=true");
        }
        if (checked) {
            CHECKED.forEach(option -> command.add("=" + option));
        }
        command.addAll(jvmOptions);
        command.add("program");
        command.addAll(program);
        return builder;
    }

    private Placement placement() {
        boolean watched = attended && !tagOutput;
        boolean choosesHosts = launcher() instanceof SlurmLauncher || launcher() instanceof OtherLauncher;
        return new Placement(ranks, hosts, launcherOptions, spawning, checked, verbose, watched, choosesHosts, site);
    }

    private Launcher launcher() {
        if (launcher == null) {
            launcher = installation.launcher(site);
        }
        return launcher;
    }

    private static String rankScript() {
        try (InputStream in = Objects.requireNonNull(JavaJob.class.getResourceAsStream("rank.bash"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .collect(Collectors.joining("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
