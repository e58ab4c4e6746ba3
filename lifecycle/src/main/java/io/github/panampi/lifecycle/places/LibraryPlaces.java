package io.github.panampi.lifecycle.places;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Where MPI libraries lie, and in which order they are preferred. The ranks and the {@code panampi} command both search
 * this way. Nothing is loaded here, and there are no lambdas, since every rank passes here as it starts.
 *
 * <p>A <i>place</i> is an installation prefix, or a folder that holds a library.
 */
public final class LibraryPlaces {
    /** The variable that names the user's choice. */
    public static final String VARIABLE = "PANAMPI_LIBRARY";

    /** The names of an OpenSHMEM library. */
    public static final List<String> SHMEM_FILES = List.of("liboshmem.so.40", "liboshmem.so");

    /** The prefix of the system's libraries. */
    public static final Path SYSTEM = Path.of("/usr");

    /** The programs that mark an installation. One that is built for {@code srun} alone has only the last. */
    private static final List<String> PROGRAMS = List.of("mpiexec", "mpirun", "mpicc");

    /** A library may lie as deep as {@code PREFIX/lib/x86_64-linux-gnu/openmpi/lib}. */
    private static final int MAX_DEPTH = 4;

    private static final List<String> FOLDERS =
            List.of("lib64", "lib", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "lib/release", "");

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
            for (String name : PROGRAMS) {
                if (Files.isExecutable(folder.resolve(name))) {
                    places.add(folder.resolve("..").normalize());
                    places.add(prefixOf(folder.resolve(name)));
                    break;
                }
            }
        }
        // Cray's modules put the libraries for all compilers into one folder of the loader's.
        places.addAll(folders("CRAY_MPICH_DIR"));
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

    /** Returns the nearest folder above a library that has a {@code bin}. One further up is some other installation. */
    public static Path prefixOfLibrary(Path library) {
        Path folder = library.toAbsolutePath().getParent();
        for (int depth = 0; folder != null && folder.getParent() != null && depth <= MAX_DEPTH; depth++) {
            if (Files.isDirectory(folder.resolve("bin"))) {
                return folder;
            }
            folder = folder.getParent();
        }
        return library.toAbsolutePath().resolve("../..").normalize();
    }

    /** Tells whether the {@code mpiexec} of a prefix is MPICH's. Debian keeps two MPIs under one, and that tells its default. */
    public static boolean hasHydra(Path prefix) {
        return real(prefix.resolve("bin/mpiexec")).endsWith("mpiexec.hydra");
    }

    /** Returns the usual names of MPI libraries, with a library's own ABI before the standard one. */
    public static List<String> mpiFiles(boolean mpichFirst) {
        List<String> names = new ArrayList<>(List.of("libmpi.so.12", "libmpich.so.12"));
        names.add(mpichFirst ? names.size() : 0, "libmpi.so.40");
        names.addAll(List.of("libmpi.so", "libmpich.so", "libmpi_cray.so", "libmpi_ibm.so", "libmpi_abi.so.1"));
        return names;
    }

    /**
     * Returns the MPI libraries of a place. Where none has a usual name, they are told by their symbols.
     *
     * @param expected whether the place is meant to hold one, so that all of its libraries are worth reading
     */
    public static List<Path> mpiIn(Path place, boolean mpichFirst, boolean expected) {
        List<Path> usual = filesIn(place, mpiFiles(mpichFirst));
        if (!usual.isEmpty() && !usual.getFirst().endsWith("libmpi_abi.so.1")) {
            return usual;
        }
        boolean all = expected || (!place.equals(SYSTEM) && Files.exists(place.resolve("bin/mpiexec")));
        Set<Path> seen = new HashSet<>();
        List<Path> files = new ArrayList<>();
        List<Path> standard = new ArrayList<>();
        for (String folder : FOLDERS) {
            String[] names = place.resolve(folder).toFile().list();
            for (String name : new TreeSet<>(names == null ? List.of() : List.of(names))) {
                // A name that this locale cannot spell does not exist as a file, and would be no path.
                if (name.contains(".so")
                        && (all || name.contains("mpi"))
                        && new File(place.resolve(folder).toFile(), name).isFile()) {
                    Path file = place.resolve(folder).resolve(name);
                    if (seen.add(real(file)) && new LibraryFile(file).isMpi()) {
                        (name.startsWith("libmpi_abi.") ? standard : files).add(file);
                    }
                }
            }
        }
        files.addAll(usual);
        files.addAll(standard);
        return files;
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
