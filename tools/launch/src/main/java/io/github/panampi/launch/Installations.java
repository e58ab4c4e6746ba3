package io.github.panampi.launch;

import io.github.panampi.lifecycle.places.LibraryPlaces;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the MPI installations of this machine, in the {@link LibraryPlaces} in which a rank would look. */
public final class Installations {
    /** The variable that names the user's choice of library. */
    public static final String VARIABLE = LibraryPlaces.VARIABLE;

    private static final LibraryPlaces PLACES = new LibraryPlaces(System.getenv());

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
            return PLACES.named().map(Installations::at);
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
                        + "on LD_LIBRARY_PATH, under $CONDA_PREFIX and /usr, and in " + cache() + ".\n"
                        + "Install one ('apt-get install openmpi-bin', or 'conda install -c conda-forge openmpi'), "
                        + "or set " + VARIABLE + " to its library file or prefix."));
    }

    /** Returns every installation in the usual places, the likeliest choice first. */
    public static List<Installation> all() {
        return Stream.concat(PLACES.installed().stream(), PLACES.cached().stream())
                .flatMap(prefix -> under(prefix).stream())
                .distinct()
                .toList();
    }

    /** Returns the user's cache, where the set-up scripts install libraries. */
    public static Path cache() {
        return PLACES.cache();
    }

    static Path home() {
        return PLACES.home();
    }

    private static List<Installation> under(Path place) {
        return LibraryPlaces.filesIn(place, LibraryPlaces.mpiFiles(LibraryPlaces.hasHydra(place))).stream()
                .flatMap(file -> ofFile(file).stream())
                .distinct()
                .toList();
    }

    /** Gives a library one name, its soname in its real folder, whichever link led to it. */
    private static Optional<Installation> ofFile(Path file) {
        Path real = LibraryPlaces.real(file);
        for (Abi abi : Abi.values()) {
            for (String name : abi.fileNames()) {
                if ((real.getFileName() + ".").startsWith(name + ".")) {
                    Path soname = real.resolveSibling(name);
                    return Optional.of(
                            new Installation(LibraryPlaces.real(soname).equals(real) ? soname : real, abi));
                }
            }
        }
        return Optional.empty();
    }

    private static Stream<String> fileNames() {
        return Arrays.stream(Abi.values()).flatMap(abi -> abi.fileNames().stream());
    }
}
