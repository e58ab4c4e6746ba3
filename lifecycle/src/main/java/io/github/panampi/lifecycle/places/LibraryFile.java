package io.github.panampi.lifecycle.places;

import io.github.panampi.lifecycle.os.ElfSymbols;
import java.nio.file.Path;
import java.util.List;

/** A file that may be an MPI library, and what its symbols tell. It is not loaded, since that cannot be undone. */
public final class LibraryFile {
    /** What a file is. */
    public enum Kind {
        /** An MPI with Open MPI's ABI. */
        OPEN_MPI,
        /** An MPI with MPICH's ABI. */
        MPICH,
        /** An MPI with the standard ABI. */
        STANDARD,
        /** An MPI with a draft of the standard ABI, whose constants differ. */
        DRAFT,
        /** An MPI with some other ABI. */
        OTHER_MPI,
        /** No MPI. */
        NONE
    }

    /** The last function that the standard ABI gained, together with its final constants. */
    public static final String MARK_OF_FINAL_ABI = "PMPI_Abi_get_fortran_booleans";

    private final Path path;
    private final ElfSymbols symbols;

    /** Reads a file. */
    public LibraryFile(Path path) {
        this.path = LibraryPlaces.real(path);
        symbols = new ElfSymbols(this.path);
    }

    /** Gives a library one name, its soname in its real folder, whichever link led to it. */
    public Path path() {
        Path soname = path.resolveSibling(name());
        return LibraryPlaces.real(soname).equals(path) ? soname : path;
    }

    /** Tells what the file is. One that leaves MPI's functions to another library counts as what its name says. */
    public Kind kind() {
        if (!isMpi()) {
            return switch (name()) {
                case "libmpi.so.40" -> Kind.OPEN_MPI;
                case "libmpi.so.12", "libmpich.so.12" -> Kind.MPICH;
                case "libmpi_abi.so.1" -> Kind.STANDARD;
                default -> Kind.NONE;
            };
        }
        if (!name().startsWith("libmpi_abi.")) {
            if (symbols.defines("MPIR_Dup_fn")) {
                return Kind.MPICH;
            }
            // Open MPI's library for the standard ABI uses its own handles too, but has no such conversion.
            if (symbols.mentions("ompi_mpi_comm_world") && symbols.defines("PMPI_Comm_c2f")) {
                return Kind.OPEN_MPI;
            }
            if (!symbols.defines("PMPI_Abi_get_version")) {
                return Kind.OTHER_MPI;
            }
        }
        return symbols.mentions(MARK_OF_FINAL_ABI) || symbols.mentions("ompi_mpi_comm_world")
                ? Kind.STANDARD
                : Kind.DRAFT;
    }

    /** Tells whether the library defines or uses a symbol, or depends on a library of that name. */
    public boolean mentions(String name) {
        return symbols.mentions(name);
    }

    /** Returns the sentences that refuse a draft of the standard ABI, and name the file to use instead. */
    public static String refusalOfDraft(Path draft) {
        String cure = "Use the library with the vendor's own ABI, which is usually libmpi.so.12 beside it.";
        for (Path other : LibraryPlaces.mpiIn(LibraryPlaces.real(draft).resolveSibling(""), true, true)) {
            LibraryFile file = new LibraryFile(other);
            if (List.of(Kind.MPICH, Kind.OPEN_MPI).contains(file.kind())) {
                cure = "Use " + file.path() + " instead.";
                break;
            }
        }
        return draft + " implements a draft of the standard ABI, whose constants differ from those of MPI 5.0. " + cure;
    }

    /** A profiling tool defines the functions without the P. */
    boolean isMpi() {
        return symbols.defines("PMPI_Comm_rank");
    }

    /** Returns the soname, or for want of one the file's name up to its first version number. */
    private String name() {
        if (!symbols.soname().isEmpty()) {
            return symbols.soname();
        }
        String name = String.valueOf(path.getFileName());
        int end = name.contains(".so.") ? name.indexOf('.', name.indexOf(".so.") + ".so.".length()) : -1;
        return end < 0 ? name : name.substring(0, end);
    }
}
