package io.github.panampi.launch;

import java.nio.file.Path;
import java.util.List;

/** A launcher of which only {@code PROGRAM -n N COMMAND} is known, the form that the MPI standard recommends. */
record OtherLauncher(Path program) implements Launcher {
    @Override
    public boolean starts(Abi abi) {
        return true;
    }

    @Override
    public List<String> options(Placement placement) {
        if (!placement.hosts().isEmpty()) {
            throw new LaunchException("panampi does not know how to name hosts to " + program
                    + ". Leave out --hosts, and give that launcher's own option with -L.");
        }
        return List.of();
    }

    /** It may be a script around Hydra. Rank 0 tells if it is not. */
    @Override
    public boolean needsPacedInput(Placement placement) {
        return true;
    }
}
