package io.github.panampi.launch;

import io.github.panampi.lifecycle.places.ShmemPlaces;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An MPI library on disk, and what was installed with it. Nothing here loads the library.
 *
 * @param library the shared library
 * @param abi its binary interface
 */
public record Installation(Path library, Abi abi) {
    private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+[\\w.]*");

    /** Returns the launcher that matches the library, if one is installed. */
    public Optional<Path> launcherProgram() {
        return Launchers.find(this, Site.of(System.getenv(), library)).map(Launcher::program);
    }

    /** Returns the OpenSHMEM library that a rank would take, if this installation's launcher can start it. */
    public Optional<Path> shmem() {
        ShmemPlaces places = new ShmemPlaces(System.getenv());
        return Installations.chosenShmem()
                .or(() -> ShmemPlaces.beside(library))
                .or(places::sandia)
                .filter(this::starts);
    }

    boolean starts(Path shmem) {
        return ShmemPlaces.needsOpenMpi(shmem) == (abi == Abi.OPEN_MPI);
    }

    /** Returns a name such as "Open MPI 5.0.11". This runs its own launcher, to ask for the version, if that is a known one. */
    public String name() {
        Launcher launcher = Launchers.own(this).orElse(null);
        if (launcher == null || launcher instanceof OtherLauncher || launcher instanceof SlurmLauncher) {
            return library.getFileName() + " (" + abi + ")";
        }
        String product =
                launcher instanceof HydraLauncher hydra ? (hydra.isIntels() ? "Intel MPI" : "MPICH") : "Open MPI";
        try {
            Process process = new ProcessBuilder(launcher.program().toString(), "--version")
                    .redirectErrorStream(true)
                    .start();
            String answer = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            Matcher version = VERSION.matcher(answer);
            if (process.onExit().join().exitValue() != 0 || !version.find()) {
                throw new IOException(answer.strip());
            }
            return product + " " + version.group() + (abi == Abi.STANDARD ? " (" + abi + ")" : "");
        } catch (IOException e) {
            throw new LaunchException(launcher.program() + " does not run: " + e.getMessage() + ". Reinstall it.");
        }
    }

    Launcher launcher(Site site) {
        return Launchers.find(this, site)
                .orElseThrow(() -> new LaunchException("No mpiexec for " + library
                        + " is in its installation's bin folder or on PATH. Install it (on Debian: apt-get install "
                        + (abi == Abi.OPEN_MPI ? "openmpi-bin" : "mpich")
                        + "), name a launcher with --launcher, or run in an allocation of Slurm."));
    }
}
