package io.github.panampi.launch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One family of {@code mpiexec}: how to recognise it, and how to ask it for a job. */
sealed interface Launcher permits OpenMpiLauncher, HydraLauncher {
    /** Returns the executable. */
    Path program();

    /** Returns the name of the MPI that this family belongs to. */
    String product();

    /** Returns the options that stand between the executable and the rank's command. */
    List<String> options(Placement placement, Map<String, String> environment);

    /** Returns the words before the executable with which standard input of any length reaches rank 0. */
    default List<String> inputCarrier(Placement placement) {
        return List.of();
    }

    /** Tells whether standard input must reach the launcher no faster than rank 0 reads it. */
    default boolean needsPacedInput(Placement placement) {
        return false;
    }

    /** Returns the variables to set, where the user has not. */
    Map<String, String> defaults(Placement placement);

    /** Tells whether a library's ranks find each other under this launcher. */
    boolean starts(Abi abi);

    /** Recognises a launcher by the file that its links lead to. */
    static Optional<Launcher> at(Path program) {
        if (!Files.isExecutable(program)) {
            return Optional.empty();
        }
        try {
            return switch (String.valueOf(program.toRealPath().getFileName())) {
                case "mpiexec.hydra" -> Optional.of(new HydraLauncher(program));
                case "orterun", "mpirun", "prterun", "prte" -> Optional.of(new OpenMpiLauncher(program));
                default -> Optional.empty();
            };
        } catch (IOException vanished) {
            return Optional.empty();
        }
    }
}
