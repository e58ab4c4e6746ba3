package io.github.panampi.cli;

import io.github.panampi.launch.JavaJob;
import io.github.panampi.launch.LaunchException;
import io.github.panampi.profiler.format.Folder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code panampi run} that attach tools. */
final class ToolOptions {
    private enum Extra {
        LINES,
        TIMELINE,
        JFR
    }

    @Option(names = "--check", description = "End the job at a deadlock, or where ranks disagree or lose a message.")
    private boolean check;

    @Option(
            names = "--profile",
            paramLabel = "DIR",
            description = "Profile the job into a folder, for 'panampi report'.")
    private @Nullable Path profile;

    @Option(
            names = "--profile-with",
            split = ",",
            paramLabel = "EXTRA",
            description = "Also record lines (of Java), a timeline, or jfr (Flight Recorder).")
    private List<Extra> extras = new ArrayList<>();

    @Option(names = "--preload", paramLabel = "LIB", description = "Load a native PMPI or pshmem tool into each rank.")
    private List<Path> preloads = new ArrayList<>();

    /** Tells whether the extras, if any, have a profile to go into. */
    boolean complete() {
        return profile != null || extras.isEmpty();
    }

    void check() {
        check = true;
    }

    boolean checks() {
        return check;
    }

    /** Adds the tools to a job, or refuses before anything runs. */
    void addTo(JavaJob job) throws IOException {
        List<String> libraries = new ArrayList<>();
        for (Path library : preloads) {
            libraries.add(preloadable(library));
        }
        if (!libraries.isEmpty()) {
            libraries.add(System.getenv().getOrDefault("LD_PRELOAD", ""));
            job.rankVariable("LD_PRELOAD", String.join(" ", libraries).strip());
        }
        job.checked(check);
        if (profile != null) {
            Folder folder = new Folder(profile.toAbsolutePath());
            try {
                folder.claim();
            } catch (IllegalArgumentException e) {
                throw new LaunchException(String.valueOf(e.getMessage()));
            }
            folder.release();
            job.jvmOptions(List.of(
                    "-Dpanampi.profile=" + folder.path(),
                    "-Dpanampi.profile.with=" + extras.stream().map(Extra::name).collect(Collectors.joining(","))));
        }
    }

    /** Returns what to append to the ranks' class path. */
    String classPath() {
        return (profile == null ? "" : File.pathSeparator + Jars.named("panampi-profiler"))
                + (check ? File.pathSeparator + Jars.checker() : "");
    }

    /** The dynamic loader would only warn of these mistakes, and the job would run without its tool. */
    private static String preloadable(Path library) throws IOException {
        if (!Files.isRegularFile(library)) {
            throw new LaunchException("--preload: there is no file " + library);
        }
        try (InputStream in = Files.newInputStream(library)) {
            if (!new String(in.readNBytes(4), StandardCharsets.ISO_8859_1).equals("\177ELF")) {
                throw new LaunchException("--preload: " + library + " is not a shared library");
            }
        }
        String path = library.toAbsolutePath().toString();
        if (path.contains(" ") || path.contains(":")) {
            throw new LaunchException("--preload: LD_PRELOAD cannot hold a path with a space or a colon: " + path);
        }
        return path;
    }
}
