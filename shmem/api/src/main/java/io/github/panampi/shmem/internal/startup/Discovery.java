package io.github.panampi.shmem.internal.startup;

import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.loader.LibrarySearch;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.places.LibraryPlaces;
import io.github.panampi.lifecycle.places.ShmemPlaces;
import java.nio.file.Path;
import java.util.Optional;

/** Finds the OpenSHMEM library, and refuses one that does not fit the launcher or the MPI that is open. */
final class Discovery {
    private static final String MPI_FUNCTION = "PMPI_Get_library_version";

    private Discovery() {}

    static NativeLibrary load(Optional<Launcher> launcher) {
        NativeLibrary library = find(launcher);
        boolean sandia = isSandia(library);
        if (sandia && library.own("pshmem_my_pe") == 0) {
            library.lacksTwins("pshmem_");
        }
        NativeRuntime mpi = NativeRuntime.of("MPI");
        if (standsOnMpi(library)) {
            if (mpi.libraryPath().isPresent() && NativeLibrary.global(MPI_FUNCTION) != library.own(MPI_FUNCTION)) {
                throw new IllegalStateException(library.path() + " needs "
                        + NativeLibrary.fileOf(library.own(MPI_FUNCTION)).orElseThrow()
                        + ", but this program has opened "
                        + mpi.describe() + ". Choose that MPI with " + LibrarySearch.HOW_TO_SET + ".");
            }
            library.requireSoleProvider(MPI_FUNCTION);
        }
        library.requireSoleProvider("pshmem_my_pe");
        if (launcher.isPresent()
                && launcher.get().kind() == Launcher.Kind.HYDRA
                && (!sandia || ShmemPlaces.needsOpenMpi(library.path()))) {
            throw launcher.get()
                    .mismatch((sandia ? "built for Open MPI's launcher (" : "Open MPI's OpenSHMEM (") + library.path()
                            + ")");
        }
        return library;
    }

    /** Prefers the user's choice, then the library that comes with the chosen MPI or launcher, then Sandia's. */
    private static NativeLibrary find(Optional<Launcher> launcher) {
        LibraryPlaces places = new LibraryPlaces(System.getenv());
        ShmemPlaces shmem = new ShmemPlaces(System.getenv());
        LibrarySearch search = LibrarySearch.forShmem(places, launcher);
        Optional<Path> named = shmem.named();
        if (named.isPresent()) {
            return search.at(ShmemPlaces.require(named.get()));
        }
        Optional<Path> mpi = NativeRuntime.of("MPI").libraryPath();
        mpi = mpi.isPresent() ? mpi : places.named();
        Optional<Path> file = mpi.isPresent() ? ShmemPlaces.beside(mpi.get()) : Optional.empty();
        if (file.isPresent()) {
            return search.at(file.get());
        }
        Launcher.Kind kind = launcher.isPresent() ? launcher.get().kind() : null;
        if (mpi.isEmpty() && kind == Launcher.Kind.OPEN_MPI) {
            Optional<Path> daemon = launcher.orElseThrow().daemon();
            file = daemon.isPresent() ? ShmemPlaces.beside(LibraryPlaces.prefixOf(daemon.get())) : file;
        }
        file = file.isPresent() ? file : shmem.sandia();
        if (file.isPresent()) {
            return search.at(file.get());
        }
        if (mpi.isPresent() || kind == Launcher.Kind.HYDRA) {
            throw new IllegalStateException("OpenSHMEM cannot be opened: "
                    + (mpi.isPresent() ? "the MPI at " + mpi.get() : "MPICH, whose launcher has started this job,")
                    + " comes without it. " + ShmemPlaces.HOW_TO_GET);
        }
        return search.anywhere();
    }

    static boolean isSandia(NativeLibrary library) {
        return library.own(ShmemPlaces.MARK_OF_SANDIA) != 0;
    }

    /** Open MPI's always does, and Sandia's if it was built to start through MPI. */
    static boolean standsOnMpi(NativeLibrary library) {
        return library.own(MPI_FUNCTION) != 0;
    }

    /** Returns the version of Open MPI that a library belongs to, such as "4.1.4". */
    static String version(NativeLibrary library) {
        String banner = library.mpiVersion().split(",", 2)[0];
        return banner.substring(banner.lastIndexOf('v') + 1);
    }
}
