package io.github.panampi.launch;

import io.github.panampi.lifecycle.places.LibraryFile;
import io.github.panampi.lifecycle.places.LibraryPlaces;
import io.github.panampi.lifecycle.places.ShmemPlaces;
import java.nio.file.Files;
import java.nio.file.Path;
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
        List<Path> files = Files.isDirectory(path) ? filesIn(path, true) : List.of(path);
        if (files.isEmpty()) {
            throw new LaunchException("There is no MPI at " + path
                    + ". Name a library such as libmpi.so, or the prefix whose lib folder holds it.");
        }
        return require(files.getFirst());
    }

    /** Returns the installation that {@value #VARIABLE} names. */
    public static Optional<Installation> chosen() {
        try {
            return PLACES.named().map(Installations::at);
        } catch (LaunchException e) {
            throw new LaunchException(VARIABLE + " is wrong. " + e.getMessage());
        }
    }

    /** Returns the user's choice, else the one that the environment selects, else the first that has a launcher. */
    public static Installation preferred() {
        return chosen().orElseGet(Installations::first);
    }

    /** Returns the OpenSHMEM library of a file or a prefix. */
    public static Path shmemAt(Path path) {
        try {
            return ShmemPlaces.require(path.toAbsolutePath());
        } catch (IllegalStateException e) {
            throw new LaunchException(String.valueOf(e.getMessage()));
        }
    }

    /** Returns the OpenSHMEM library that {@value ShmemPlaces#VARIABLE} names. */
    public static Optional<Path> chosenShmem() {
        return new ShmemPlaces(System.getenv()).named().map(Installations::shmemAt);
    }

    /** Returns the user's choice, else the MPI that an OpenSHMEM library is part of, else one whose launcher starts it. */
    public static Installation forShmem(Path shmem) {
        Path beside = shmem.resolveSibling("libmpi.so.40");
        return chosen().or(() -> Stream.concat(Files.exists(beside) ? Stream.of(at(beside)) : Stream.empty(), found())
                        .filter(installation -> installation.starts(shmem)
                                && installation.launcherProgram().isPresent())
                        .findFirst())
                .orElseThrow(() -> new LaunchException(shmem + " is started by the launcher of "
                        + (ShmemPlaces.needsOpenMpi(shmem) ? "Open MPI" : "MPICH")
                        + ", which is not installed. Install it, or name it with --mpi."));
    }

    private static Installation first() {
        for (Path place : PLACES.installed()) {
            List<Path> files = place.equals(LibraryPlaces.SYSTEM) ? List.of() : filesIn(place, false);
            if (!files.isEmpty()) {
                return require(files.getFirst());
            }
        }
        return found().filter(installation -> Launchers.own(installation).isPresent())
                .findFirst()
                .or(() -> found().findFirst())
                .orElseThrow(() -> new LaunchException("No MPI is installed. Looked beside each mpiexec on PATH, "
                        + "on LD_LIBRARY_PATH, under $CONDA_PREFIX and /usr, and in " + cache() + ".\n"
                        + "Install one ('apt-get install openmpi-bin', or 'conda install -c conda-forge openmpi'), "
                        + "or set " + VARIABLE + " to its library file or prefix."));
    }

    /** Returns every installation in the usual places, the likeliest choice first. */
    public static List<Installation> all() {
        return found().distinct().toList();
    }

    private static Stream<Installation> found() {
        return Stream.concat(PLACES.installed().stream(), PLACES.cached().stream())
                .flatMap(place -> filesIn(place, false).stream())
                .map(LibraryPlaces::real)
                .distinct()
                .flatMap(file -> of(new LibraryFile(file)).stream());
    }

    /** Returns the user's cache, where the set-up scripts install libraries. */
    public static Path cache() {
        return PLACES.cache();
    }

    private static List<Path> filesIn(Path place, boolean named) {
        return LibraryPlaces.mpiIn(place, LibraryPlaces.hasHydra(place), named);
    }

    private static Installation require(Path path) {
        LibraryFile file = new LibraryFile(path);
        return of(file).orElseThrow(() -> new LaunchException(
                switch (file.kind()) {
                    case DRAFT -> LibraryFile.refusalOfDraft(path);
                    case OTHER_MPI ->
                        path + " has none of the supported ABIs: Open MPI's, MPICH's, or version 1 of the MPI"
                                + " standard's. Choose another library with --mpi.";
                    default ->
                        "There is no MPI at " + path + ": it is not a 64-bit shared library that defines MPI's"
                                + " functions. Name a library such as libmpi.so, or the prefix whose lib folder holds it.";
                }));
    }

    private static Optional<Installation> of(LibraryFile file) {
        return switch (file.kind()) {
            case OPEN_MPI -> Optional.of(new Installation(file.path(), Abi.OPEN_MPI));
            case MPICH -> Optional.of(new Installation(file.path(), Abi.MPICH));
            case STANDARD -> Optional.of(new Installation(file.path(), Abi.STANDARD));
            case DRAFT, OTHER_MPI, NONE -> Optional.empty();
        };
    }
}
