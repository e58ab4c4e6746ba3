package io.github.panampi.lifecycle.places;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where OpenSHMEM libraries lie. Open MPI's is beside that MPI, and Sandia's is installed on its own. The ranks and the
 * {@code panampi} command both search this way.
 */
public final class ShmemPlaces {
    /** The variable that names the user's choice. */
    public static final String VARIABLE = "PANAMPI_SHMEM";
    /** The property that does, and wins. */
    public static final String PROPERTY = "panampi.shmem.library";

    /** A function that only Sandia's library has. Cray's has the same file name, and other constants. */
    public static final String MARK_OF_SANDIA = "shmemx_register_gettid";

    /** What a user without a library can do. */
    public static final String HOW_TO_GET =
            "Install Open MPI with UCX, which includes one ('apt-get install openmpi-bin', or"
                    + " 'conda install -c conda-forge openmpi'), and choose it with 'panampi run --mpi PATH'. Or build Sandia"
                    + " OpenSHMEM 1.5, which runs under MPICH's launcher, and name it with --shmem PATH or " + VARIABLE
                    + "=PATH.";

    private static final List<String> SANDIA_FILES = List.of("libsma.so.0", "libsma.so");

    private final Map<String, String> environment;

    /** Makes the places of a process with these variables. */
    public ShmemPlaces(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Returns the file or place that the user has named. No other may be taken instead. */
    public Optional<Path> named() {
        String name = System.getProperty(PROPERTY, "");
        name = name.isBlank() ? environment.getOrDefault(VARIABLE, "") : name;
        return name.isBlank() ? Optional.empty() : Optional.of(Path.of(name).toAbsolutePath());
    }

    /**
     * Returns the library that a file or a place stands for.
     *
     * @throws IllegalStateException unless that is one of the two that panampi supports
     */
    public static Path require(Path named) {
        List<Path> files = List.of(named);
        if (Files.isDirectory(named)) {
            files = new ArrayList<>(LibraryPlaces.filesIn(named, SANDIA_FILES));
            files.addAll(LibraryPlaces.filesIn(named, LibraryPlaces.SHMEM_FILES));
        }
        if (files.isEmpty() || !Files.exists(named)) {
            throw new IllegalStateException("There is no OpenSHMEM at " + named
                    + ". Name libsma.so or liboshmem.so, or the prefix whose lib folder holds it.");
        }
        LibraryFile file = new LibraryFile(files.getFirst());
        if (!isSandia(file) && !file.mentions("oshmem_ctx_default")) {
            throw new IllegalStateException(files.getFirst() + " is neither Sandia OpenSHMEM 1.5 nor the OpenSHMEM of"
                    + " Open MPI 4 or later, which are the ones whose constants panampi knows.");
        }
        return file.path();
    }

    /** Returns Open MPI's library in the place of an MPI library, unless that is of another ABI. Debian keeps both in one folder. */
    public static Optional<Path> beside(Path mpi) {
        boolean isFile = Files.isRegularFile(mpi);
        List<Path> files = LibraryPlaces.filesIn(isFile ? mpi.resolveSibling("") : mpi, LibraryPlaces.SHMEM_FILES);
        if (files.isEmpty()) {
            return Optional.empty();
        }
        // Reading a library takes a rank's start some milliseconds, and the name nearly always tells.
        boolean fits = !isFile
                || mpi.endsWith("libmpi.so.40")
                || List.of(LibraryFile.Kind.OPEN_MPI, LibraryFile.Kind.NONE).contains(new LibraryFile(mpi).kind());
        return fits ? Optional.of(files.getFirst()) : Optional.empty();
    }

    /** Returns the Sandia OpenSHMEM that the environment selects, as {@code module load} does, or else the system's. */
    public Optional<Path> sandia() {
        List<Path> places = new ArrayList<>();
        for (String folder : environment.getOrDefault("PATH", "").split(File.pathSeparator, -1)) {
            if (!folder.isEmpty() && new File(folder, "oshrun").canExecute()) {
                places.add(LibraryPlaces.prefixOf(Path.of(folder, "oshrun")));
            }
        }
        places.addAll(new LibraryPlaces(environment).installed());
        places.add(Path.of("/usr/local"));
        for (Path place : places) {
            for (Path file : LibraryPlaces.filesIn(place, SANDIA_FILES)) {
                if (isSandia(new LibraryFile(file))) {
                    return Optional.of(file);
                }
            }
        }
        return Optional.empty();
    }

    /** Tells whether a library needs Open MPI's launcher, and not MPICH's. Sandia's is built for one of them. */
    public static boolean needsOpenMpi(Path library) {
        LibraryFile file = new LibraryFile(library);
        return !isSandia(file) || file.mentions("PMIx_Init") || file.mentions("ompi_mpi_comm_world");
    }

    private static boolean isSandia(LibraryFile file) {
        return file.mentions(MARK_OF_SANDIA) && file.mentions("SHMEM_TEAM_WORLD");
    }
}
