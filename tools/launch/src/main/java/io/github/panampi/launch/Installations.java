package io.github.panampi.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the MPI installations of this machine. */
public final class Installations {
    /** The variable that names the user's choice of library. */
    public static final String VARIABLE = "PANAMPI_LIBRARY";

    private static final List<String> LIBRARY_FOLDERS =
            List.of("lib", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "");

    private Installations() {}

    /** Returns the installation of a library file or a prefix. */
    public static Installation at(Path path) {
        if (!Files.exists(path)) {
            throw new LaunchException("There is no MPI at " + path
                    + ": no such file or folder. 'panampi doctor' lists what is installed.");
        }
        List<Installation> found =
                Files.isDirectory(path) ? under(path) : ofFile(path).stream().toList();
        if (found.isEmpty()) {
            throw new LaunchException("There is no MPI at " + path + ". Name one of "
                    + String.join(", ", fileNames().toList()) + ", or the prefix whose lib folder holds it.");
        }
        return found.getFirst();
    }

    /** Returns the installation that {@value #VARIABLE} names. */
    public static Optional<Installation> chosen() {
        try {
            return variable(VARIABLE).map(Installations::at);
        } catch (LaunchException e) {
            throw new LaunchException(VARIABLE + " is wrong. " + e.getMessage());
        }
    }

    /** Returns the user's choice, else the first installation that has a launcher. */
    public static Installation preferred() {
        return chosen().orElseGet(Installations::first);
    }

    private static Installation first() {
        List<Installation> all = all();
        return all.stream()
                .filter(installation -> installation.launcherProgram().isPresent())
                .findFirst()
                .or(() -> all.stream().findFirst())
                .orElseThrow(() -> new LaunchException("No MPI is installed. Looked beside each mpiexec on PATH, "
                        + "under /usr and $CONDA_PREFIX, and in " + cache() + ".\n"
                        + "Install one ('apt-get install openmpi-bin', or 'conda install -c conda-forge openmpi'), "
                        + "or set " + VARIABLE + " to its library file or prefix."));
    }

    /** Returns every installation in the usual places, the likeliest choice first. */
    public static List<Installation> all() {
        List<Path> prefixes = new ArrayList<>();
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            real(Path.of(folder, "mpiexec")).ifPresent(program -> prefixes.add(program.resolveSibling("..")));
        }
        prefixes.add(Path.of("/usr"));
        variable("CONDA_PREFIX").ifPresent(prefixes::add);
        prefixes.add(cache().resolve("openmpi-5.0.11"));
        prefixes.add(cache().resolve("mpich-5.0.2"));
        return prefixes.stream()
                .flatMap(prefix -> under(prefix).stream())
                .distinct()
                .toList();
    }

    /** Returns the user's cache, where the set-up scripts install libraries. */
    public static Path cache() {
        return variable("XDG_CACHE_HOME").orElse(home().resolve(".cache")).resolve("panampi");
    }

    /** Prefers the variable to the account's record, as the shell's ~ does. */
    static Path home() {
        return variable("HOME").orElse(Path.of(System.getProperty("user.home")));
    }

    /** Debian keeps two MPIs under one prefix; the one that its mpiexec belongs to comes first. */
    private static List<Installation> under(Path prefix) {
        Optional<Launcher> mpiexec = Launcher.at(prefix.resolve("bin/mpiexec"));
        return fileNames()
                .flatMap(name -> LIBRARY_FOLDERS.stream()
                        .map(folder -> prefix.resolve(folder).resolve(name)))
                .flatMap(file -> ofFile(file).stream())
                .distinct()
                .sorted(Comparator.comparing(
                        found -> mpiexec.isPresent() && !mpiexec.get().starts(found.abi())))
                .toList();
    }

    /** Gives a library one name, its soname in its real folder, whichever link led to it. */
    private static Optional<Installation> ofFile(Path file) {
        return real(file).flatMap(real -> {
            for (Abi abi : Abi.values()) {
                for (String name : abi.fileNames()) {
                    if ((real.getFileName() + ".").startsWith(name + ".")) {
                        Path soname = real.resolveSibling(name);
                        return Optional.of(
                                new Installation(real(soname).equals(Optional.of(real)) ? soname : real, abi));
                    }
                }
            }
            return Optional.empty();
        });
    }

    private static Stream<String> fileNames() {
        return Arrays.stream(Abi.values()).flatMap(abi -> abi.fileNames().stream());
    }

    private static Optional<Path> real(Path path) {
        try {
            return Optional.of(path.toRealPath());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }
}
