package io.github.panampi.launch;

import io.github.panampi.lifecycle.places.LibraryPlaces;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An MPI library on disk, and what was installed with it. Nothing here loads the library.
 *
 * @param library the shared library
 * @param abi its binary interface
 */
public record Installation(Path library, Abi abi) {
    private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+[\\w.]*");

    /** The library may lie as deep as {@code PREFIX/lib/x86_64-linux-gnu/openmpi/lib}. */
    private static final int MAX_DEPTH = 4;

    /** Returns the launcher that matches the library, if one is installed. */
    public Optional<Path> launcherProgram() {
        return findLauncher().map(Launcher::program);
    }

    /** Returns the OpenSHMEM library beside this one. */
    public Optional<Path> shmem() {
        return Optional.of(library.resolveSibling(LibraryPlaces.SHMEM_FILES.getFirst()))
                .filter(file -> abi == Abi.OPEN_MPI && Files.exists(file));
    }

    /** Returns a name such as "Open MPI 5.0.11". This runs the launcher, to ask for its version. */
    public String name() {
        Launcher launcher = launcher();
        try {
            Process process = new ProcessBuilder(launcher.program().toString(), "--version")
                    .redirectErrorStream(true)
                    .start();
            String answer = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            Matcher version = VERSION.matcher(answer);
            if (process.onExit().join().exitValue() != 0 || !version.find()) {
                throw new IOException(answer.strip());
            }
            return launcher.product() + " " + version.group() + (abi == Abi.STANDARD ? " (" + abi + ")" : "");
        } catch (IOException e) {
            throw new LaunchException(launcher.program() + " does not run: " + e.getMessage() + ". Reinstall it.");
        }
    }

    Launcher launcher() {
        return findLauncher()
                .orElseThrow(() -> new LaunchException("No mpiexec for " + library
                        + " is in its installation's bin folder. Install it (on Debian: apt-get install "
                        + (abi == Abi.OPEN_MPI ? "openmpi-bin" : "mpich")
                        + "), or start java with your own launcher and the jars from 'panampi classpath'."));
    }

    /** Looks only in the nearest bin folder: one further up belongs to some other installation. */
    private Optional<Launcher> findLauncher() {
        Path folder = library.getParent();
        for (int depth = 0; folder != null && depth <= MAX_DEPTH; depth++, folder = folder.getParent()) {
            Path bin = folder.resolve("bin");
            if (Files.isDirectory(bin)) {
                return Stream.of("mpiexec.hydra", "mpiexec.openmpi", "mpiexec", "mpirun")
                        .flatMap(name -> Launcher.at(bin.resolve(name)).stream())
                        .filter(launcher -> launcher.starts(abi))
                        .findFirst();
            }
        }
        return Optional.empty();
    }
}
