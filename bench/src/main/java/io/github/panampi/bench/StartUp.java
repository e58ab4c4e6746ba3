package io.github.panampi.bench;

import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.launch.Installation;
import io.github.panampi.launch.JavaJob;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The time from launch to exit of a compiled hello on two ranks. The rivals take turns, one job each. */
final class StartUp {
    static final String NAME = "StartUp";

    /** The property that names the {@code panampi} command. */
    static final String COMMAND = "panampi.bench.command";

    private final Installation mpi;
    private final Path folder;
    private final Map<String, ProcessBuilder> rivals = new LinkedHashMap<>();

    /** Builds the programs in a folder. The baseline is the JNI binding if its jar is given, else C. */
    StartUp(Installation mpi, Path folder, @Nullable Path mpiJar, boolean withAotCaches)
            throws IOException, InterruptedException {
        this.mpi = mpi;
        this.folder = folder;
        String command = System.getProperty(COMMAND);
        String libraries =
                Jobs.succeed(new ProcessBuilder(command, "classpath")).output().strip();
        String hello = jar("Hello", libraries);

        Program jni = null;
        if (mpiJar != null) {
            String binding = mpiJar.toRealPath().toString();
            jni = new Program(jar("JniHello", binding) + File.pathSeparator + binding, "JniHello");
            rivals.put("JNI", Jobs.mpiexecOfOther(mpi, 2, java(jni)));
        }
        rivals.put(
                "C",
                Jobs.mpiexecOfOther(
                        mpi, 2, List.of(Baselines.program(mpi, "hello", folder).toString())));
        rivals.put("bare FFM", Jobs.mpiexecOfOther(mpi, 2, java(new Program(jar("BareHello", ""), "BareHello"))));
        Program ours = new Program(hello + File.pathSeparator + libraries, "Hello");
        rivals.put("panampi", Jobs.mpiexec(mpi, 2, java(ours)));
        if (withAotCaches) {
            rivals.put("panampi, AOT", Jobs.mpiexec(mpi, 2, java(ours, aotCache(ours))));
            if (jni != null) {
                rivals.put("JNI, AOT", Jobs.mpiexecOfOther(mpi, 2, java(jni, aotCache(jni))));
            }
        }
        String library = mpi.library().toString();
        ProcessBuilder run = new ProcessBuilder(command, "run", "-n", "2", "--mpi", library, "-cp", hello, "Hello");
        time(run); // The command makes its caches on first use.
        rivals.put("panampi run", run);
    }

    private record Program(String classPath, String main) {}

    List<Measurement> measure(int turns) throws IOException, InterruptedException {
        List<String> names = List.copyOf(rivals.keySet());
        List<ProcessBuilder> jobs = List.copyOf(rivals.values());
        double[][] nanos = new double[jobs.size()][turns];
        for (int turn = 0; turn < turns; turn++) {
            for (int i = 0; i < jobs.size(); i++) {
                nanos[i][turn] = (double) time(jobs.get(i));
            }
        }
        return IntStream.range(0, jobs.size())
                .mapToObj(i -> Measurement.of(NAME, 0, names.get(i), nanos[i], nanos[0], null))
                .toList();
    }

    private static long time(ProcessBuilder job) throws IOException, InterruptedException {
        Jobs.Ending ending = Jobs.succeed(job);
        List<String> hellos = ending.output()
                .lines()
                .filter(line -> line.startsWith("Hello from"))
                .toList();
        if (hellos.size() != 2 || hellos.getFirst().endsWith(" of 1")) {
            throw new IOException(String.join(" ", job.command()) + " was no job of two ranks:\n" + ending.output());
        }
        return ending.nanos();
    }

    /** Every Java rival has these same options. */
    private List<String> java(Program program, String... options) {
        List<String> words = new ArrayList<>(List.of(
                JavaJob.java().toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-Dpanampi.library=" + mpi.library(),
                "-Djava.library.path=" + mpi.library().getParent()));
        words.addAll(List.of(options));
        words.addAll(List.of("-cp", program.classPath, program.main));
        return words;
    }

    /** Trains the JDK's cache on one rank, as a user would, and returns the option that uses it. */
    private String aotCache(Program program) throws IOException, InterruptedException {
        Path cache = folder.resolve(program.main + ".aot");
        cache.toFile().deleteOnExit();
        Jobs.succeed(Jobs.mpiexec(mpi, 1, java(program, "-XX:AOTCacheOutput=" + cache)));
        return "-XX:AOTCache=" + cache;
    }

    /** Compiles a program into a jar, which an AOT cache needs. */
    private String jar(String main, String classPath) throws IOException {
        String classes = folder.resolve(main).toString();
        String jar = classes + ".jar";
        tool("javac", "-nowarn", "-cp", classPath, "-d", classes, Baselines.source(main + ".java", folder));
        tool("jar", "cf", jar, "-C", classes, ".");
        return jar;
    }

    private static void tool(String name, String... arguments) throws IOException {
        if (ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments) != 0) {
            throw new IOException(name + " " + String.join(" ", arguments) + " failed");
        }
    }
}
