package io.github.panampi.mpi.internal.startup;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.panampi.lifecycle.loader.Launcher;
import io.github.panampi.lifecycle.loader.LibrarySearch;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.lifecycle.places.LibraryFile;
import io.github.panampi.lifecycle.places.LibraryPlaces;
import io.github.panampi.mpi.MpiAbi;
import io.github.panampi.mpi.MpiLibrary;
import io.github.panampi.mpi.internal.faults.Vendor;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the MPI library and tells which it is, using only functions whose signature is the same in every ABI. */
final class Discovery {
    private Discovery() {}

    static NativeLibrary load(Optional<Launcher> launcher) {
        LibraryPlaces places = new LibraryPlaces(System.getenv());
        LibrarySearch search = LibrarySearch.forMpi(places, launcher);
        Optional<Path> named = places.named();
        Optional<Path> running = alreadyRunning();
        if (named.isPresent() && running.isPresent() && !leadsTo(named.get(), running.get())) {
            throw new IllegalStateException(
                    "MPI cannot be opened with " + named.get() + ", because other code in this process has started "
                            + running.get() + ". Choose that one with " + LibrarySearch.HOW_TO_SET + ".");
        }
        Optional<Path> chosen = running.isPresent() ? running : named;
        NativeLibrary library = chosen.isPresent() ? search.at(chosen.get()) : search.anywhere();
        if (library.own("PMPI_Get_library_version") == 0) {
            throw new IllegalStateException(library.path() + " is not a library of MPI 3 or later. Choose one with "
                    + LibrarySearch.HOW_TO_SET + ".");
        }
        library.requireSoleProvider("PMPI_Get_library_version");
        return library;
    }

    /** Tells whether what the user has named is a library, holds it, or is the OpenSHMEM beside it. */
    private static boolean leadsTo(Path named, Path library) {
        Path place = String.valueOf(named.getFileName()).startsWith("liboshmem") ? named.resolveSibling("") : named;
        return Stream.concat(Stream.of(named), LibraryPlaces.mpiIn(place, false, true).stream())
                .map(LibraryPlaces::real)
                .anyMatch(LibraryPlaces.real(library)::equals);
    }

    /** Returns the library that OpenSHMEM or C code has initialized in this process, which leaves no choice. */
    private static Optional<Path> alreadyRunning() {
        long initialized = NativeLibrary.global("PMPI_Initialized");
        return initialized != 0 && firstResult(initialized) != 0 ? NativeLibrary.fileOf(initialized) : Optional.empty();
    }

    static MpiAbi abi(NativeLibrary library, String name) {
        // MPICH's ordinary library has this function too, and answers -1.
        long abiVersion = library.own("PMPI_Abi_get_version");
        boolean standard = abiVersion != 0 && firstResult(abiVersion) == 1;
        if (standard && library.own(LibraryFile.MARK_OF_FINAL_ABI) != 0) {
            return MpiAbi.STANDARD;
        }
        if (standard || library.path().toFile().getName().startsWith("libmpi_abi.")) {
            throw new IllegalStateException(LibraryFile.refusalOfDraft(library.path()));
        }
        if (library.own("ompi_mpi_comm_world") != 0) {
            return MpiAbi.OPEN_MPI;
        }
        if (library.own("MPIR_Dup_fn") != 0) {
            return MpiAbi.MPICH;
        }
        throw new IllegalStateException(name + " (" + library.path()
                + ") has none of the supported ABIs: Open MPI's, MPICH's, or version 1 of the MPI standard's");
    }

    /** Calls a function that answers in up to two ints, and returns the first. */
    static int firstResult(long function) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment results = arena.allocate(JAVA_INT, 2);
            Libc.call(MemorySegment.ofAddress(function), results.address(), results.address() + Integer.BYTES, 0);
            return Libc.view(results.address(), Integer.BYTES).getInt();
        }
    }

    /** Refuses the pairs that cannot work. MPICH would abort in its init, before the job's size could be checked. */
    static void checkLauncher(Launcher launcher, Vendor vendor, MpiLibrary library) {
        boolean wrong = switch (launcher.kind()) {
            case OPEN_MPI -> vendor.isMpich() && NativeLibrary.global("PMIx_Init") == 0;
            case HYDRA -> vendor.isOpenMpi();
            case SLURM, PMI -> false;
        };
        if (wrong) {
            throw launcher.mismatch(library.name() + " (" + library.path() + ")");
        }
    }
}
