package io.github.panampi.shmem.internal.startup;

import io.github.panampi.lifecycle.NativeRuntime;
import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.loader.LibrarySearch;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.places.LibraryPlaces;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Finds Open MPI's OpenSHMEM library, which runs only on the MPI library that it was built with. */
final class Discovery {
    private Discovery() {}

    static NativeLibrary load(Optional<Launcher> launcher) {
        LibraryPlaces places = new LibraryPlaces(System.getenv());
        LibrarySearch search = LibrarySearch.forShmem(places, launcher);
        Optional<Path> chosen = NativeRuntime.of("MPI").libraryPath();
        if (chosen.isEmpty()) {
            chosen = places.named();
        }
        NativeLibrary library;
        if (chosen.isEmpty()) {
            library = search.anywhere();
        } else {
            Path path = chosen.get();
            library = search.at(Files.isRegularFile(path) ? path.resolveSibling("") : path);
        }
        // Debian keeps both MPIs in one folder, so Open MPI's OpenSHMEM can lie beside MPICH.
        long mpi = library.own("PMPI_Get_library_version");
        if (NativeRuntime.of("MPI").libraryPath().isPresent()
                && NativeLibrary.global("PMPI_Get_library_version") != mpi) {
            throw new IllegalStateException(library.path() + " needs Open MPI, but this program has opened "
                    + NativeRuntime.of("MPI").describe() + ". Choose Open MPI with " + LibrarySearch.HOW_TO_SET + ".");
        }
        library.requireSoleProvider("PMPI_Get_library_version");
        library.requireSoleProvider("pshmem_my_pe");
        if (launcher.isPresent() && launcher.get().kind() == Launcher.Kind.HYDRA) {
            throw launcher.get().mismatch("Open MPI's OpenSHMEM (" + library.path() + ")");
        }
        return library;
    }

    /** Returns the version of Open MPI that a library belongs to, such as "4.1.4". */
    static String version(NativeLibrary library) {
        String banner = library.mpiVersion().split(",", 2)[0];
        return banner.substring(banner.lastIndexOf('v') + 1);
    }
}
