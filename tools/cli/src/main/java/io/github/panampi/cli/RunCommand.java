package io.github.panampi.cli;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import io.github.panampi.mpi.ThreadLevel;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code panampi run}: its options, and the job that they describe. */
@Command(
        name = "run",
        description = "Runs a program on several ranks, with the launcher that matches the library.",
        customSynopsis = "panampi run -n N [OPTIONS] (File.java | [-cp PATH] MainClass | -jar FILE) [ARGS...]",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Every rank ended well.",
            "1:The job could not be started.",
            "2:The command line was wrong.",
            "128+N:Signal N ended this command or a rank.",
            "other:The status of the rank that failed, which may also be 1 or 2."
        },
        footer = {
            "  panampi run -n 4 Hello.java",
            "  panampi run -n 8 -J-Xmx2g -cp target/classes com.example.Solver --steps 100",
            "  panampi run -n 2 --mpi /opt/mpich --watchdog 10 -jar solver.jar",
            "  panampi run -n 8 --hosts node1:4,node2:4 -L--map-by -Lnode -jar solver.jar"
        })
final class RunCommand implements Callable<Integer> {
    /** Past this, a count is a slip of the finger, and one that would take the machine down. */
    private static final int MAX_RANKS_ON_ONE_HOST = 1024;

    private static final Pattern RANK_AND_PORT = Pattern.compile("(\\d{1,9})(?::(\\d{1,5}))?");

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it.
    private CommandSpec spec;

    @Option(names = "-n", paramLabel = "N", description = "The number of ranks.")
    private int ranks;

    @Option(
            names = "--mpi",
            paramLabel = "PATH",
            description = "A library file or an installation prefix. Default: $PANAMPI_LIBRARY, else the first "
                    + "that 'panampi doctor' lists.")
    private @Nullable Path mpi;

    @Option(
            names = "--shmem",
            paramLabel = "PATH",
            description = "An OpenSHMEM library or its prefix. Default: $PANAMPI_SHMEM, else Open MPI's own.")
    private @Nullable Path shmem;

    @Option(
            names = {"-cp", "-classpath", "--class-path"},
            paramLabel = "PATH",
            description = "The program's class path. Default: $CLASSPATH, else the current folder.")
    private String classPath = System.getenv().getOrDefault("CLASSPATH", ".");

    @Option(names = "-jar", description = "The program is a jar with a Main-Class.")
    private boolean jar;

    @Option(names = "--compat", paramLabel = "API", description = Compat.HELP)
    private @Nullable Compat compat;

    @Option(
            names = "--no-launcher-arguments",
            description = "With --compat mpj, leave out the three arguments that precede the program's own.")
    private boolean noLauncherArguments;

    @Option(names = "-J", paramLabel = "OPT", description = "An option for each rank's JVM, as in -J-Xmx2g.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--threads", paramLabel = "LEVEL", description = "funneled (the default), serialized or multiple.")
    private @Nullable ThreadLevel threads;

    @Option(names = "--watchdog", paramLabel = "SECONDS", description = "Report a rank that is in one call this long.")
    private @Nullable Integer watchdog;

    @Mixin
    private ToolOptions tools = new ToolOptions();

    @Option(names = "--hosts", split = ",", paramLabel = "HOST[:SLOTS]", description = "The hosts to run on.")
    private List<String> hosts = new ArrayList<>();

    @Option(
            names = "--launcher",
            paramLabel = "PROGRAM",
            description =
                    "What starts the ranks, as 'PROGRAM -n N COMMAND'. Default: the library's mpiexec, else srun.")
    private @Nullable String launcher;

    @Option(names = "-L", paramLabel = "WORD", description = "One word for the launcher, as in -L--map-by -Lnode.")
    private List<String> launcherOptions = new ArrayList<>();

    @Option(names = "--spawn", description = "The program spawns processes, for which Open MPI needs TCP on loopback.")
    private boolean spawn;

    @Option(names = "--tag-output", description = "Put the rank before each line of output.")
    private boolean tagOutput;

    @Option(
            names = "--debug",
            paramLabel = "RANK[:PORT]",
            description = "Have one rank wait for a debugger, on loopback. Default port: 5005.")
    private @Nullable String debug;

    @Option(names = "--verbose", description = "Show the launcher's command line, and all of its messages.")
    private boolean verbose;

    @Parameters(index = "0", paramLabel = "PROGRAM", description = "A source file, a main class or a jar.")
    private String program = "";

    @Parameters(index = "1..*", paramLabel = "ARGS", description = "Passed to the program as they are.")
    private List<String> arguments = new ArrayList<>();

    /** The spelling of {@code mpirun}. As a second name of -n, it would be the one that picocli's messages use. */
    @Option(names = "-np", hidden = true)
    void np(int count) {
        ranks = count;
    }

    /**
     * Reads the commonest command lines, for which picocli would take longer to start than the job does. It leaves every
     * other one to picocli, and so all that is wrong.
     */
    static Optional<RunCommand> ofPlain(List<String> words) {
        RunCommand run = new RunCommand();
        Set<String> seen = new HashSet<>();
        int at = 0;
        for (; at + 1 < words.size() && words.get(at).startsWith("-"); at++) {
            String word = words.get(at);
            String value = words.get(at + 1);
            boolean first = seen.add(word);
            boolean plain = first && !value.startsWith("-") && !value.isEmpty();
            if (word.equals("-n") && plain && value.matches("[1-9][0-9]{0,2}")) {
                run.ranks = Integer.parseInt(words.get(++at));
            } else if (word.equals("--mpi") && plain) {
                run.mpi = Path.of(words.get(++at));
            } else if (word.equals("-cp") && plain) {
                run.classPath = words.get(++at);
            } else if (word.equals("-jar") && plain) {
                run.jar = true;
            } else if (word.equals("--check") && first) {
                run.tools.check();
            } else if (word.startsWith("-J-")) {
                run.jvmOptions.add(word.substring(2));
            } else {
                return Optional.empty();
            }
        }
        if (run.ranks == 0 || at == words.size() || words.get(at).startsWith("-")) {
            return Optional.empty();
        }
        run.program = words.get(at);
        run.arguments = words.subList(at + 1, words.size());
        return Optional.of(run);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        require(ranks >= 1, "give the number of ranks, at least 1, before the program: -n N");
        require(tools.complete(), "--profile-with needs --profile DIR");
        require(!noLauncherArguments || compat == Compat.MPJ, "--no-launcher-arguments needs --compat mpj");
        Optional<Path> openShmem =
                shmem == null ? Installations.chosenShmem() : Optional.of(Installations.shmemAt(shmem));
        Installation installation = mpi == null
                ? openShmem.map(Installations::forShmem).orElseGet(Installations::preferred)
                : Installations.at(mpi);
        JavaJob job = new JavaJob(installation, ranks)
                .hosts(hosts.stream().map(String::strip).toList())
                .launcherOptions(launcherOptions)
                .attended()
                .spawning(spawn)
                .tagOutput(tagOutput)
                .verbose(verbose);
        if (launcher != null) {
            job.launcher(launcher);
        }
        require(
                ranks <= MAX_RANKS_ON_ONE_HOST || !job.oneHost(),
                "-n is at most " + MAX_RANKS_ON_ONE_HOST + " on one host; name more hosts with --hosts");
        require(
                hosts.stream().allMatch(host -> host.strip().matches("\\w[\\w.@-]*(:[1-9]\\d*)?")),
                "--hosts takes HOST or HOST:SLOTS, with commas between them");
        openShmem.ifPresent(job::shmem);
        if (threads != null) {
            job.jvmOptions(List.of("-Dpanampi.threads=" + threads.name().toLowerCase(Locale.ROOT)));
        }
        if (watchdog != null) {
            require(watchdog >= 1, "--watchdog must be at least 1 second");
            job.jvmOptions(List.of("-Dpanampi.watchdog=" + watchdog));
        }
        if (!tagOutput && Relay.Target.ERRORS.isTerminal()) {
            job.jvmOptions(List.of("-Dpanampi.terminal=true"));
        }
        if (debug != null) {
            addDebugger(job, debug);
        }
        Program found = findProgram(job.oneHost());
        tools.addTo(job);
        if (compat != null && !noLauncherArguments) {
            compat.addLauncherArguments(job, ranks);
        }
        String own = compatJar() + found.classPath();
        RankCache cache = new RankCache(installation, tools.checks());
        boolean cached = debug == null && launcher == null && cache.addTo(job, jvmOptions, own);
        String path = cached ? cache.jars() + File.pathSeparator + own : own + File.pathSeparator + Jars.libraries();
        job.jvmOptions(jvmOptions).main(path + tools.classPath(), found.mainClass(), arguments);
        if (verbose) {
            System.err.println(
                    "panampi: " + String.join(" ", job.processBuilder().command()));
        }
        return Foreground.run(job, new DeadlockHint(tools.checks()));
    }

    private String compatJar() {
        return compat == null ? "" : compat.jar() + File.pathSeparator;
    }

    private Program findProgram(boolean oneHost) throws IOException {
        if (jar) {
            return Program.inJar(Path.of(program));
        }
        if (program.endsWith(".java")) {
            return SourceFile.compile(Path.of(program), ClassPath.expand(compatJar() + classPath), jvmOptions, oneHost);
        }
        return Program.onClassPath(ClassPath.expand(classPath), program);
    }

    private void addDebugger(JavaJob job, String rankAndPort) {
        Matcher parts = RANK_AND_PORT.matcher(rankAndPort);
        require(parts.matches(), "--debug takes RANK or RANK:PORT, not '" + rankAndPort + "'");
        int rank = Integer.parseInt(parts.group(1));
        int port = parts.group(2) == null ? 5005 : Integer.parseInt(parts.group(2));
        require(rank < ranks, "--debug names rank " + rank + ", but the ranks are 0 to " + (ranks - 1));
        require(port <= 0xFFFF, "--debug names port " + port + ", but ports end at 65535");
        job.jvmOption(rank, "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:" + port);
    }

    private void require(boolean holds, String complaint) {
        if (!holds) {
            throw Commands.refusal(spec, complaint);
        }
    }
}
