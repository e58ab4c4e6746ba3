package io.github.panampi.lifecycle.places;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Where MPI libraries lie, and in which order they are preferred. The ranks and the {@code panampi} command both search
 * this way. Nothing is loaded here, and there are no lambdas, since every rank passes here as it starts.
 *
 * <p>A <i>place</i> is an installation prefix, or a folder that holds a library.
 */
public final class LibraryPlaces {
    /** The variable that names the user's choice. */
    public static final String VARIABLE = "PANAMPI_LIBRARY";

    /** The names of a library with Open MPI's ABI. */
    public static final List<String> OPEN_MPI_FILES = List.of("libmpi.so.40");
    /** The names of a library with MPICH's ABI. */
    public static final List<String> MPICH_FILES = List.of("libmpi.so.12", "libmpich.so.12");
    /** The names of a library with the standard ABI. */
    public static final List<String> STANDARD_FILES = List.of("libmpi_abi.so.1");
    /** The names of an OpenSHMEM library. */
    public static final List<String> SHMEM_FILES = List.of("liboshmem.so.40", "liboshmem.so");

    private static final Path SYSTEM = Path.of("/usr");
    private static final List<String> FOLDERS =
            List.of("lib64", "lib", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "");

    private final Map<String, String> environment;

    /** Makes the places of a process with these variables. */
    public LibraryPlaces(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Returns the file or place that the user has named. No other may be taken instead. */
    public Optional<Path> named() {
        String property = System.getProperty("panampi.library", "");
        return property.isBlank()
                ? variable(VARIABLE)
                : Optional.of(Path.of(property).toAbsolutePath());
    }

    /** Returns the places that the environment selects, as {@code module load} and {@code conda activate} do, then the system's. */
    public List<Path> installed() {
        Set<Path> places = new LinkedHashSet<>();
        for (Path folder : folders("PATH")) {
            if (Files.isExecutable(folder.resolve("mpiexec"))) {
                places.add(prefixOf(folder.resolve("mpiexec")));
            }
        }
        places.addAll(folders("LD_LIBRARY_PATH"));
        places.addAll(folders("CONDA_PREFIX"));
        for (String folder : FOLDERS) {
            places.remove(real(SYSTEM.resolve(folder)));
        }
        places.add(SYSTEM);
        return List.copyOf(places);
    }

    /** Returns the places that panampi's own scripts install into, which come last. */
    public List<Path> cached() {
        return List.of(cache().resolve("openmpi-5.0.11"), cache().resolve("mpich-5.0.2"));
    }

    /** Returns panampi's folder in the user's cache. */
    public Path cache() {
        return variable("XDG_CACHE_HOME").orElse(home().resolve(".cache")).resolve("panampi");
    }

    /** Prefers the variable to the account's record, as the shell's ~ does. */
    public Path home() {
        return variable("HOME").orElse(Path.of(System.getProperty("user.home")));
    }

    /** Returns the prefix of the installation that a program belongs to. */
    public static Path prefixOf(Path program) {
        return real(program).resolve("../..").normalize();
    }

    /** Tells whether the {@code mpiexec} of a prefix is MPICH's. Debian keeps two MPIs under one, and that tells its default. */
    public static boolean hasHydra(Path prefix) {
        return real(prefix.resolve("bin/mpiexec")).endsWith("mpiexec.hydra");
    }

    /** Returns the names of MPI libraries, with a library's own ABI before the standard one. */
    public static List<String> mpiFiles(boolean mpichFirst) {
        List<String> names = new ArrayList<>(MPICH_FILES);
        names.addAll(STANDARD_FILES);
        names.addAll(mpichFirst ? names.size() : 0, OPEN_MPI_FILES);
        names.add("libmpi.so");
        return names;
    }

    /** Returns the files of some names in a place, in the order of the names. */
    public static List<Path> filesIn(Path place, List<String> names) {
        List<Path> files = new ArrayList<>();
        for (String name : names) {
            for (String folder : FOLDERS) {
                if (Files.exists(place.resolve(folder).resolve(name))) {
                    files.add(place.resolve(folder).resolve(name));
                }
            }
        }
        return files;
    }

    /** Follows all links, if the file exists. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            return path;
        }
    }

    private List<Path> folders(String variable) {
        List<Path> folders = new ArrayList<>();
        for (String folder : environment.getOrDefault(variable, "").split(File.pathSeparator, -1)) {
            // Unlike a path, a file takes a name that this locale cannot spell, and then does not exist.
            if (!folder.isEmpty() && new File(folder).isDirectory()) {
                folders.add(real(Path.of(folder)));
            }
        }
        return folders;
    }

    private Optional<Path> variable(String name) {
        String value = environment.getOrDefault(name, "");
        return value.isBlank() ? Optional.empty() : Optional.of(Path.of(value).toAbsolutePath());
    }
}
