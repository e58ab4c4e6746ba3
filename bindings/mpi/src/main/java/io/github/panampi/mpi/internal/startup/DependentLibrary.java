package io.github.panampi.mpi.internal.startup;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.onThisRank;

import io.github.panampi.lifecycle.loader.LibrarySearch;
import io.github.panampi.lifecycle.loader.NativeLibrary;
import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.places.LibraryFile;
import io.github.panampi.mpi.MpiAbi;
import io.github.panampi.mpi.MpiLibrary;
import io.github.panampi.raw.neutral.Abi;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A library of the program's that calls MPI, such as FFTW. Its calls reach the running MPI, whichever it was linked with, so
 * one that was built for another ABI would pass handles that crash it.
 */
public final class DependentLibrary implements SymbolLookup {
    /** What the loader says when it misses an MPI, or a part of one that the running MPI does not have. */
    private static final Pattern MISSES_AN_MPI =
            Pattern.compile("^libmpi\\w*\\.so\\S*: cannot open|undefined symbol: (ompi|P?MPI[RX]?)_");

    private static final Map<MpiAbi, List<String>> FILES = Map.of(
            MpiAbi.OPEN_MPI, List.of("libmpi.so.40"),
            MpiAbi.MPICH, List.of("libmpi.so.12", "libmpich.so.12"),
            MpiAbi.STANDARD, List.of("libmpi_abi.so.1"));

    private final NativeLibrary library;

    private DependentLibrary(NativeLibrary library) {
        this.library = library;
    }

    /** Loads a library for good, since it may leave callbacks that run in {@code MPI_Finalize}. */
    public static SymbolLookup load(String file, MpiLibrary running) {
        if (file.isBlank() || file.indexOf(0) >= 0) {
            throw new IllegalArgumentException("'" + file + "' is not the name or the path of a library");
        }
        if (file.contains("/")) {
            refuseByNames(new LibraryFile(Path.of(file)), file, running);
        }
        NativeLibrary library;
        try {
            library = NativeLibrary.loadApart(file);
        } catch (UnsatisfiedLinkError e) {
            String reason = String.valueOf(e.getMessage());
            throw MISSES_AN_MPI.matcher(reason).find()
                    ? mismatch(file, "another MPI (" + reason + ")", running)
                    : new IllegalArgumentException(file + " cannot be loaded" + onThisRank() + ": " + reason);
        }
        Optional<String> other = otherMpi(library, running);
        if (other.isPresent()) {
            library.close();
            throw mismatch(library.path().toString(), other.get(), running);
        }
        return new DependentLibrary(library);
    }

    /** Spares the process a second MPI where the file names it, since that one's own dependencies may clash with ours. */
    private static void refuseByNames(LibraryFile library, String file, MpiLibrary running) {
        FILES.forEach((abi, names) -> {
            Optional<String> linked = names.stream().filter(library::mentions).findFirst();
            if (linked.isPresent() && abi != running.abi()) {
                throw mismatch(file, "the " + label(abi) + " ABI (" + linked.get() + ")", running);
            }
        });
    }

    /** Describes the MPI among all that a library depends on, if its ABI is not the running one's. */
    private static Optional<String> otherMpi(NativeLibrary library, MpiLibrary running) {
        // Only the first of two MPIs answers for a standard name, so each ABI's own names are looked for too.
        for (String symbol : new String[] {"PMPI_Get_library_version", "ompi_mpi_comm_world", "MPIR_Dup_fn"}) {
            long address = library.own(symbol);
            if (address != 0 && address != RUNTIME.addressOrZero(symbol)) {
                Path file = NativeLibrary.fileOf(address).orElseThrow();
                // What an MPI has loaded may have left hooks in the C library.
                OperatingSystem.current().keepMapped(file.toString());
                try (NativeLibrary mpi = NativeLibrary.loadApart(file.toString())) {
                    MpiAbi abi = Discovery.abi(mpi, "The MPI beneath " + library.path());
                    if (abi != running.abi()) {
                        return Optional.of("the " + label(abi) + " ABI (" + file + ")");
                    }
                }
            }
        }
        return Optional.empty();
    }

    private static IllegalArgumentException mismatch(String file, String builtFor, MpiLibrary running) {
        return new IllegalArgumentException(file + " is built for " + builtFor + ", but this program runs on "
                + RUNTIME.describe() + ", which has the " + label(running.abi()) + " ABI" + onThisRank()
                + ". Use a build of it for this MPI, or choose its MPI with 'panampi run --mpi PATH', "
                + LibrarySearch.HOW_TO_SET + ".");
    }

    private static String label(MpiAbi abi) {
        return Abi.valueOf(abi.name()).label();
    }

    @Override
    public Optional<MemorySegment> find(String name) {
        RUNTIME.checkOpen();
        long address = name.indexOf(0) >= 0 ? 0 : library.own(name);
        // A second copy of MPI may have come with the library, and nobody has started that one.
        if (address != 0 && name.matches("P?MPI_.*")) {
            address = RUNTIME.addressOrZero(name);
        }
        return address == 0 ? Optional.empty() : Optional.of(RUNTIME.scoped(address));
    }
}
