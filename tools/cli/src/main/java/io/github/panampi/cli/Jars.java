package io.github.panampi.cli;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The jars that come with the command, which lie in {@code lib} beside its own. */
final class Jars {
    private static final List<String> LIBRARIES =
            List.of("panampi-lifecycle", "panampi-raw", "panampi-mpi", "panampi-shmem-raw", "panampi-shmem");

    private Jars() {}

    /** Returns the command's own jar. */
    static Path command() {
        return Path.of(URI.create(
                Jars.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Returns the path of one jar in {@code lib}. */
    static String named(String artifact) {
        return command().resolveSibling("lib/" + artifact + ".jar").toString();
    }

    /** Returns the class path that a program needs. */
    static String libraries() {
        return LIBRARIES.stream().map(Jars::named).collect(Collectors.joining(File.pathSeparator));
    }
}
