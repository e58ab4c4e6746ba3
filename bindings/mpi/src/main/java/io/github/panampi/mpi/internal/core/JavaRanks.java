package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;

import io.github.panampi.lifecycle.loader.Launcher;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Knows whether all ranks of the job are Java's, and so may agree on more than the standard does. They cannot ask
 * each other, since a C rank would not answer. So the answer rests only on what the launcher tells them all alike.
 */
public final class JavaRanks {
    public static final String PROPERTY = "panampi.allRanksJava";

    private static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "ksh", "zsh", "csh", "tcsh");

    /** Whether all ranks of the world are. */
    public static final boolean WORLD =
            RUNTIME.size() == 1 || Boolean.getBoolean(PROPERTY) || startsOnlyJava(launchedCommand());

    private JavaRanks() {}

    /**
     * Tells whether a launcher's words start one program, which is Java or a wrapper that is given Java to run. A shell is
     * no such wrapper, since its script may choose a program by the rank.
     */
    private static boolean startsOnlyJava(List<String> words) {
        return words.stream().noneMatch(word -> word.equals(":") || word.endsWith("-configfile") || isShell(word))
                && words.stream().anyMatch(word -> word.equals("java") || word.endsWith("/java"));
    }

    private static boolean isShell(String word) {
        return SHELLS.contains(word.substring(word.lastIndexOf('/') + 1));
    }

    /** Returns the launcher's command, or nothing unless every rank of the job can see it. */
    private static List<String> launchedCommand() {
        Map<String, String> variables = System.getenv();
        if ("1".equals(variables.get("OMPI_NUM_APP_CTX"))) {
            String words = variables.get("OMPI_COMMAND") + " " + variables.get("OMPI_ARGV");
            // Open MPI 4 leaves out the word "java", and so gives an option as the command.
            return List.of((words.startsWith("-") ? "java " + words : words).split(" ", -1));
        }
        boolean oneHost = Integer.toString(RUNTIME.size()).equals(variables.get("MPI_LOCALNRANKS"));
        return oneHost ? Launcher.current().map(Launcher::commandLine).orElse(List.of()) : List.of();
    }
}
