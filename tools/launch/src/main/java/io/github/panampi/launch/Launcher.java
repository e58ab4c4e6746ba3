package io.github.panampi.launch;

import java.nio.file.Path;
import java.util.List;

/** One family of launchers, and how to ask it for a job. */
sealed interface Launcher permits OpenMpiLauncher, HydraLauncher, SlurmLauncher, OtherLauncher {
    /** Returns the executable. */
    Path program();

    /** Returns the options that stand between the executable and the rank's command. */
    List<String> options(Placement placement);

    /** Returns the words before the executable with which standard input of any length reaches rank 0. */
    default List<String> inputCarrier(Placement placement) {
        return List.of();
    }

    /** Tells whether standard input must reach the launcher no faster than rank 0 reads it. */
    default boolean needsPacedInput(Placement placement) {
        return false;
    }

    /** Tells whether a library's ranks find each other under this launcher. */
    boolean starts(Abi abi);
}
