package io.github.panampi.cli;

import io.github.panampi.launch.JavaJob;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The jars that come with the command, which lie together in a folder {@code lib}. */
final class Jars {
    private static final List<String> LIBRARIES =
            List.of("panampi-lifecycle", "panampi-raw", "panampi-mpi", "panampi-shmem-raw", "panampi-shmem");

    private Jars() {}

    /** Returns the path of one jar in {@code lib}. */
    static String named(String artifact) {
        return of(JavaJob.class).resolveSibling(artifact + ".jar").toString();
    }

    /** Returns the class path that a program needs. */
    static String libraries() {
        return LIBRARIES.stream().map(Jars::named).collect(Collectors.joining(File.pathSeparator));
    }

    /** Returns the class path of the programs that the command itself brings for ranks to run. */
    static String librariesAndCommand() {
        return libraries() + File.pathSeparator + command();
    }

    static String checker() {
        return named("panampi-checker");
    }

    static String command() {
        return of(Jars.class).toString();
    }

    private static Path of(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
