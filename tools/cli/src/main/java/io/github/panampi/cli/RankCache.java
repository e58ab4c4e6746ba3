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
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A class-data archive of the JDK's and panampi's classes, with which the ranks of any program start sooner.
 *
 * <p>It is not an AOT cache, which holds machine code and JIT profiles of its training run, and lacks every class that
 * run did not load. A JVM that rejects an archive starts with none at all, so only jobs that are sure to fit get it.
 */
final class RankCache {
    /** A heap below 30 GB keeps the compressed pointers that the archive has. */
    private static final Pattern HARMLESS_OPTION =
            Pattern.compile("-D(?!jdk\\.|java\\.system\\.).*|-ea|-Xss.*|-Xm[sx](\\d{1,4}[mM]|[12]?\\d[gG])");

    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration RETRY = Duration.ofDays(1);
    private static final int MOST_FILES = 8;

    private RankCache() {}

    /**
     * Gives a job the archive if it can use it, and makes that on first use.
     *
     * @return whether it did, in which case the class path must begin with {@link Jars#libraries}
     */
    static boolean addTo(JavaJob job, Installation mpi, List<String> jvmOptions, String classPath)
            throws IOException, InterruptedException {
        if (!job.oneHost()
                || !jvmOptions.stream().allMatch(HARMLESS_OPTION.asMatchPredicate())
                || OPTION_VARIABLES.stream().anyMatch(System.getenv()::containsKey)
                || bringsPanampi(classPath)) {
            return false;
        }
        File archive = archive(mpi).toFile();
        // An empty file stands for one that could not be made.
        boolean due = archive.length() == 0 && System.currentTimeMillis() - archive.lastModified() > RETRY.toMillis();
        if (due && System.getenv().getOrDefault("PANAMPI_NO_BUILD", "").isEmpty()) {
            try {
                make(archive.toPath(), mpi);
            } catch (IOException noRoomOrNoRight) {
                return false;
            }
        }
        if (archive.length() > 0) {
            job.jvmOptions(List.of("-XX:SharedArchiveFile=" + archive, "-Xlog:cds*=off,aot*=off"));
        }
        return archive.length() > 0;
    }

    /** A program's own copy of panampi must stay ahead of the command's. */
    private static boolean bringsPanampi(String classPath) throws IOException {
        try (URLClassLoader loader = ClassPath.loader(ClassPath.expand(classPath))) {
            return Stream.of("memory/Buf", "mpi/Mpi", "shmem/Shmem")
                    .anyMatch(name -> loader.findResource("io/github/panampi/" + name + ".class") != null);
        }
    }

    /** Its name tells what it was made from. */
    private static Path archive(Installation mpi) {
        List<Path> sources = new ArrayList<>(List.of(mpi.library(), jdkFile("modules")));
        Pattern.compile(File.pathSeparator).splitAsStream(Jars.libraries()).forEach(jar -> sources.add(Path.of(jar)));
        StringBuilder state = new StringBuilder();
        for (Path source : sources) {
            state.append(source)
                    .append(source.toFile().length())
                    .append(source.toFile().lastModified());
        }
        UUID name = UUID.nameUUIDFromBytes(state.toString().getBytes(StandardCharsets.UTF_8));
        return Installations.cache().resolve("ranks").resolve(name + ".jsa").toAbsolutePath();
    }

    private static Path jdkFile(String name) {
        return Path.of(System.getProperty("java.home"), "lib", name);
    }

    private static void make(Path archive, Installation mpi) throws IOException, InterruptedException {
        Path folder = Files.createDirectories(archive.resolveSibling(""));
        Path list = Files.createTempFile(folder, "new", ".classlist");
        Path made = Files.createTempFile(folder, "new", ".jsa");
        list.toFile().deleteOnExit();
        made.toFile().deleteOnExit();
        boolean trained = succeeds(new JavaJob(mpi, 1)
                .jvmOptions(List.of("-XX:DumpLoadedClassList=" + list))
                .main(Jars.librariesAndCommand(), Training.class.getName(), List.of())
                .processBuilder());
        if (!trained || !dump(list, made)) {
            Files.deleteIfExists(made);
            Files.createFile(made);
        }
        Files.move(made, archive, StandardCopyOption.ATOMIC_MOVE);
        Files.delete(list);
        try (Stream<Path> files = Files.list(folder)) {
            files.map(Path::toFile)
                    .sorted(Comparator.comparingLong(File::lastModified).reversed())
                    .skip(MOST_FILES)
                    .forEach(File::deleteOnExit);
        }
    }

    /** The archive takes the place of the JDK's own, so it gets that one's classes too. */
    private static boolean dump(Path list, Path archive) throws IOException, InterruptedException {
        List<String> classes = Stream.concat(
                        Files.readAllLines(jdkFile("classlist")).stream(), Files.readAllLines(list).stream())
                .map(line -> line.replaceFirst(" id: \\d+$", ""))
                .filter(line -> !line.contains("io/github/panampi/cli/"))
                .distinct()
                .toList();
        Files.write(list, classes);
        return succeeds(new ProcessBuilder(
                JavaJob.java().toString(),
                "-Xshare:dump",
                "--enable-native-access=ALL-UNNAMED",
                "-XX:SharedClassListFile=" + list,
                "-XX:SharedArchiveFile=" + archive,
                "-cp",
                Jars.libraries()));
    }

    private static boolean succeeds(ProcessBuilder builder) throws IOException, InterruptedException {
        return Unattended.run(builder, Redirect.DISCARD, PATIENCE).orElse(-1) == 0;
    }

    /** What most programs do, on one rank. */
    static final class Training {
        private Training() {}

        static void main() {
            try (Mpi mpi = Mpi.open()) {
                Comm world = mpi.world();
                Buf<double[]> data = Buf.of(new double[1]);
                Request arrival = world.irecv(Buf.of(new double[1]), 0, 0);
                world.send(data, 0, 0);
                arrival.await();
                Request departure = world.isend(data, 0, 0);
                world.recv(Buf.of(new double[1]), 0, 0);
                departure.await();
                world.broadcast(data, 0);
                world.barrier();
                System.out.printf(
                        "%s %f%n", "rank " + world.rank() + " of " + world.size(), world.allReduce(1.0, Op.SUM));
            }
        }
    }
}
