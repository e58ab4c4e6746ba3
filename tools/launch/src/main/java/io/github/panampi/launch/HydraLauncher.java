package io.github.panampi.launch;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * MPICH's {@code mpiexec}. Unasked, it binds nothing, oversubscribes, and runs as root.
 *
 * @param program the file itself and no link to it, since Hydra looks for its helper beside the name that started it
 */
record HydraLauncher(Path program) implements Launcher {
    private static final String MOVE_INPUT =
            "[[ -t 0 ]] || exec {PANAMPI_INPUT}<&0 </dev/null; export PANAMPI_INPUT; exec \"$@\"";

    private static final Pattern WAY_OF_STARTING = Pattern.compile("(I_MPI_)?HYDRA_(LAUNCHER|BOOTSTRAP).*");

    /** Intel's has the same name and options, but binds its ranks. */
    boolean isIntels() {
        return Files.exists(program.resolveSibling("hydra_bstrap_proxy"));
    }

    @Override
    public boolean starts(Abi abi) {
        return abi != Abi.OPEN_MPI;
    }

    @Override
    public List<String> options(Placement placement) {
        return placement.hosts().isEmpty() ? List.of() : List.of("-hosts", String.join(",", placement.hosts()));
    }

    /**
     * Hydra ends the job when input comes faster than rank 0 reads it, as any file above 64 KiB does. So the input goes
     * around Hydra, on a descriptor that the ranks inherit. The user's own options and variables may start them in another way.
     */
    @Override
    public List<String> inputCarrier(Placement placement) {
        return placement.oneHost()
                        && placement.userOptions().isEmpty()
                        && placement.site().values(WAY_OF_STARTING).findAny().isEmpty()
                ? List.of("bash", "--norc", "-c", MOVE_INPUT, "panampi-input")
                : List.of();
    }

    @Override
    public boolean needsPacedInput(Placement placement) {
        return inputCarrier(placement).isEmpty();
    }
}
