package io.github.panampi.cli;

import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import io.github.panampi.launch.JavaJob;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * An ahead-of-time (AOT) cache of the JDK's and panampi's classes, with which the ranks of any program start sooner.
 *
 * <p>It holds none of the program's classes, which may therefore change. Nor does it hold machine code, which another
 * processor might not run, or profiles, which would steer the JIT. A JVM that rejects a cache starts without even the JDK's
 * own, so only jobs that are sure to fit get it.
 */
final class RankCache {
    /** A heap below 30 GB keeps the compressed pointers that the cache has. */
    private static final Pattern HARMLESS_OPTION =
            Pattern.compile("-D(?!jdk\\.|java\\.system\\.).*|-ea|-Xss.*|-Xm[sx](\\d{1,4}[mM]|[12]?\\d[gG])");

    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
    private static final List<String> SETTINGS = List.of(
            "-Xlog:cds*=off,aot*=off",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-AOTAdapterCaching",
            "-XX:-AOTRecordTraining",
            "-XX:-AOTReplayTraining",
            "-XX:ArchiveRelocationMode=0");

    /**
     * A rank's start calls many methods some hundred times and then never again, above all those that write a class for each
     * function. Compiling them takes a core from another rank.
     */
    private static final List<String> LATER_FIRST_COMPILATION = List.of(
            "-XX:Tier0InvokeNotifyFreqLog=10",
            "-XX:Tier3InvocationThreshold=800",
            "-XX:Tier3MinInvocationThreshold=400",
            "-XX:Tier3CompileThreshold=8000",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,jdk.internal.classfile.*::*,16.0");

    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration RETRY = Duration.ofDays(1);
    private static final int MOST_FILES = 8;

    private final Installation mpi;
    private final boolean checked;

    /** A JVM loads all of its cache at the start, so the jobs that run under the checker have one of their own. */
    RankCache(Installation mpi, boolean checked) {
        this.mpi = mpi;
        this.checked = checked;
    }

    /** Returns the class path that the cache is made from. */
    String jars() {
        return Jars.librariesAndCommand() + (checked ? File.pathSeparator + Jars.checker() : "");
    }

    /**
     * Gives a job the cache if it can use it, and makes that on first use.
     *
     * @return whether it did, in which case the class path must begin with {@link #jars}
     */
    boolean addTo(JavaJob job, List<String> jvmOptions, String classPath) throws IOException, InterruptedException {
        if (!job.oneHost()
                || !jvmOptions.stream().allMatch(HARMLESS_OPTION.asMatchPredicate())
                || OPTION_VARIABLES.stream().anyMatch(System.getenv()::containsKey)
                || bringsPanampi(classPath)) {
            return false;
        }
        File cache = cache().toFile();
        // An empty file stands for one that could not be made.
        boolean due = cache.length() == 0 && System.currentTimeMillis() - cache.lastModified() > RETRY.toMillis();
        if (due && System.getenv().getOrDefault("PANAMPI_NO_BUILD", "").isEmpty()) {
            try {
                make(cache.toPath());
            } catch (IOException noRoomOrNoRight) {
                return false;
            }
        }
        if (cache.length() > 0) {
            job.jvmOptions(SETTINGS).jvmOptions(LATER_FIRST_COMPILATION).jvmOptions(List.of("-XX:AOTCache=" + cache));
        }
        return cache.length() > 0;
    }

    /** A program's own copy of panampi must stay ahead of the command's. */
    private static boolean bringsPanampi(String classPath) throws IOException {
        try (URLClassLoader loader = ClassPath.loader(ClassPath.expand(classPath))) {
            return Stream.of("memory/Buf", "mpi/Mpi", "shmem/Shmem")
                    .anyMatch(name -> loader.findResource("io/github/panampi/" + name + ".class") != null);
        }
    }

    /** Its name tells what it was made from. */
    private Path cache() {
        List<Path> sources =
                new ArrayList<>(List.of(mpi.library(), Path.of(System.getProperty("java.home"), "lib", "modules")));
        Pattern.compile(File.pathSeparator).splitAsStream(jars()).forEach(jar -> sources.add(Path.of(jar)));
        StringBuilder state = new StringBuilder();
        for (Path source : sources) {
            state.append(source)
                    .append(source.toFile().length())
                    .append(source.toFile().lastModified());
        }
        CRC32 name = new CRC32();
        name.update(state.toString().getBytes(StandardCharsets.UTF_8));
        return Installations.cache()
                .resolve("ranks")
                .resolve(name.getValue() + ".aot")
                .toAbsolutePath();
    }

    private void make(Path cache) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(cache.resolveSibling(""));
        Path recording = Files.createTempFile(folder, "new", ".aotconf");
        Path made = Files.createTempFile(folder, "new", ".aot");
        recording.toFile().deleteOnExit();
        made.toFile().deleteOnExit();
        boolean trained = succeeds(new JavaJob(mpi, 2)
                .jvmOptions(SETTINGS)
                .jvmOption(0, "-XX:AOTMode=record")
                .jvmOption(0, "-XX:AOTConfiguration=" + recording)
                .checked(checked)
                .main(jars(), Training.class.getName(), List.of())
                .processBuilder());
        if (!trained || !assemble(recording, made)) {
            Files.deleteIfExists(made);
            Files.createFile(made);
        }
        Files.move(made, cache, StandardCopyOption.ATOMIC_MOVE);
        Files.deleteIfExists(recording);
        try (Stream<Path> files = Files.list(folder)) {
            files.map(Path::toFile)
                    .sorted(Comparator.comparingLong(File::lastModified).reversed())
                    .skip(MOST_FILES)
                    .forEach(File::deleteOnExit);
        }
    }

    private boolean assemble(Path recording, Path cache) throws IOException, InterruptedException {
        ProcessBuilder java = new ProcessBuilder(
                JavaJob.java().toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseG1GC",
                "-XX:AOTMode=create",
                "-XX:AOTConfiguration=" + recording,
                "-XX:AOTCache=" + cache,
                "-cp",
                jars());
        java.command().addAll(SETTINGS);
        return succeeds(java);
    }

    private static boolean succeeds(ProcessBuilder builder) throws IOException, InterruptedException {
        return Unattended.run(builder, Redirect.DISCARD, PATIENCE).orElse(-1) == 0;
    }

    /** What most programs do. */
    static final class Training {
        /** Enough to run the code that only a loop reaches, in the JDK's method handles and in the checker. */
        private static final int STEPS = 200;

        private Training() {}

        static void main() {
            try (Mpi mpi = Mpi.open()) {
                Comm world = mpi.world();
                Buf<double[]> data = Buf.of(new double[1]);
                int peer = 1 - world.rank();
                Request arrival = world.irecv(Buf.of(new double[1]), peer, 0);
                world.send(data, peer, 0);
                arrival.await();
                Request departure = world.isend(data, peer, 0);
                world.recv(Buf.of(new double[1]), peer, 0);
                departure.await();
                for (int step = 0; step < STEPS; step++) {
                    world.sendRecv(data, peer, 0, Buf.of(new double[1]), peer, 0);
                }
                world.broadcast(data, 0);
                world.barrier();
                System.out.printf(
                        "%s %f%n", "rank " + world.rank() + " of " + world.size(), world.allReduce(1.0, Op.SUM));
            }
        }
    }
}
