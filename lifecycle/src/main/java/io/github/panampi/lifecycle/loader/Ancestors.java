package io.github.panampi.lifecycle.loader;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The processes between this one and its launcher, as {@code /proc} shows them.
 *
 * @param daemon the launcher's daemon, if it is a known one
 * @param above the folder of the daemon's parent
 * @param jvms the folders of the JVMs on the way there
 */
record Ancestors(Optional<Path> daemon, Optional<Path> above, List<Path> jvms) {
    private static final Set<String> DAEMONS =
            Set.of("orterun", "orted", "prte", "prterun", "prted", "hydra_pmi_proxy");

    static final Ancestors OF_THIS_PROCESS = read();

    private static Ancestors read() {
        List<Path> jvms = new ArrayList<>();
        try {
            for (Path process = parent(Path.of("/proc/self")); ; process = parent(process)) {
                Path program = Files.readSymbolicLink(process.resolve("exe"));
                if (DAEMONS.contains(String.valueOf(program.getFileName()))) {
                    return new Ancestors(Optional.of(program), Optional.of(parent(process)), jvms);
                }
                if (program.endsWith("java")) {
                    jvms.add(process);
                }
            }
        } catch (IOException pastTheFirstOrAnotherUsers) {
            return new Ancestors(Optional.empty(), Optional.empty(), jvms);
        }
    }

    /** Returns the id of a JVM among them that has loaded an MPI library, and so is the rank itself. */
    Optional<String> rank() {
        for (Path jvm : jvms) {
            try {
                if (text(jvm.resolve("maps")).contains("/libmpi")) {
                    return Optional.of(String.valueOf(jvm.getFileName()));
                }
            } catch (IOException ended) {
                break;
            }
        }
        return Optional.empty();
    }

    List<String> commandAboveDaemon() {
        try {
            return above.isEmpty()
                    ? List.of()
                    : List.of(text(above.get().resolve("cmdline")).split("\0", -1));
        } catch (IOException anotherUsers) {
            return List.of();
        }
    }

    private static Path parent(Path process) throws IOException {
        String status = text(process.resolve("status"));
        int start = status.indexOf("\nPPid:") + "\nPPid:".length();
        return process.resolveSibling(
                status.substring(start, status.indexOf('\n', start)).strip());
    }

    private static String text(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }
}
