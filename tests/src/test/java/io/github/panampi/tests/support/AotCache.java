package io.github.panampi.tests.support;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.github.panampi.launch.JavaJob;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** The JVM's ahead-of-time cache of the classes that a rank loads. The first of a module's test JVMs makes it. */
final class AotCache {
    /** A JVM that cannot use the cache, as with ZGC, starts without it and must not say so in the job's output. */
    private static final String QUIET = "-Xlog:aot*=off,cds*=off";

    private final List<Path> classPath = Stream.of(Project.classPath().split(File.pathSeparator))
            .map(Path::of)
            .filter(Files::exists)
            .toList();
    private final Path classes = classPath.getFirst();
    private final Path jar = classes.resolveSibling("ranks.jar");
    private final Path recording = classes.resolveSibling("ranks.aotconf");
    private final Path cache = classes.resolveSibling("ranks.aot");

    private AotCache() {}

    /** Returns the cache. It cannot serve a folder of classes, so from now on the jobs' class path has a jar instead. */
    static Path prepare() {
        AotCache aot = new AotCache();
        try (FileChannel guard = FileChannel.open(aot.cache.resolveSibling("ranks.lock"), CREATE, WRITE);
                FileLock _ = guard.lock()) {
            System.setProperty("java.class.path", aot.jarsOnly());
            if (aot.isStale()) {
                aot.pack();
                aot.train();
                aot.assemble();
            }
            return aot.cache;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Moving the cache to a random address, and compiling all that the training used, cost a short job too much. */
    static List<String> optionsFor(Path cache) {
        return List.of(
                "-XX:AOTCache=" + cache,
                QUIET,
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:ArchiveRelocationMode=0",
                "-XX:-AOTReplayTraining");
    }

    private String jarsOnly() {
        return Stream.concat(Stream.of(jar), classPath.stream().filter(Files::isRegularFile))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private boolean isStale() throws IOException {
        long made = cache.toFile().lastModified();
        for (Path entry : classPath) {
            try (Stream<Path> files = Files.walk(entry)) {
                if (files.anyMatch(file -> file.toFile().lastModified() > made)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void pack() {
        Stream<String> folders = classPath.stream()
                .filter(Files::isDirectory)
                .flatMap(folder -> Stream.of("-C", folder.toString(), "."));
        String[] arguments = Stream.concat(Stream.of("--create", "--no-compress", "--file=" + jar), folders)
                .toArray(String[]::new);
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private void train() {
        Library library = Matrix.any();
        String options = String.join(
                " ",
                Shortcuts.FIRST_COMPILER,
                Shortcuts.COLLECTOR,
                "-XX:AOTMode=record -XX:AOTConfiguration=" + Shortcuts.withoutCheckout(recording),
                QUIET);
        var summary = new SummaryGeneratingListener();
        LauncherFactory.create(LauncherConfig.builder()
                        .enableLauncherSessionListenerAutoRegistration(false)
                        .build())
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(library.hasShmem() ? Training.WithShmem.class : Training.class))
                                .configurationParameter(
                                        "panampi.test.libraries", library.file().toString())
                                .configurationParameter("panampi.test.jvmOptions", options)
                                .build(),
                        summary);
        summary.getSummary().getFailures().stream().findFirst().ifPresent(failure -> {
            throw new IllegalStateException("The cache's training job failed", failure.getException());
        });
    }

    private void assemble() throws IOException {
        Path draft = cache.resolveSibling("ranks.aot.new");
        Job.command(List.of(JavaJob.java().toString(), "--enable-native-access=ALL-UNNAMED"))
                .args(Shortcuts.FIRST_COMPILER, Shortcuts.COLLECTOR, "-cp", Project.classPath())
                .args("-XX:AOTMode=create", "-XX:AOTConfiguration=" + recording, "-XX:AOTCache=" + draft)
                .run()
                .assertStatus(0);
        Files.move(draft, cache, StandardCopyOption.REPLACE_EXISTING);
        Files.delete(recording);
    }
}
