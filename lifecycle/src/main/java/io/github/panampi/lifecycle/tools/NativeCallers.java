package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.os.ElfSymbols;
import io.github.panampi.lifecycle.os.OperatingSystem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Finds the native libraries in this process that call MPI or OpenSHMEM, by the symbols that they import. */
final class NativeCallers {
    /** The functions of C, and those of Fortran. */
    private static final Pattern FUNCTION = Pattern.compile("MPI_[A-Z][a-z].*|mpi_[a-z0-9_]+_|shmem_[a-z].*");

    /** The library's own parts and its native tools may import them too. */
    private static final Pattern PART_OF_THE_LIBRARY =
            Pattern.compile("(lib)?mca_.*|libmpi.*|libo?shmem.*|libsma\\..*");

    private static final Map<Path, Boolean> KNOWN = new ConcurrentHashMap<>();

    private NativeCallers() {}

    static List<Path> find() {
        return OperatingSystem.current().mappedCode().stream()
                .distinct()
                .filter(file -> KNOWN.computeIfAbsent(file, NativeCallers::calls))
                .toList();
    }

    private static boolean calls(Path file) {
        if (PART_OF_THE_LIBRARY.matcher(String.valueOf(file.getFileName())).matches()) {
            return false;
        }
        ElfSymbols symbols = new ElfSymbols(file);
        return symbols.any(false, FUNCTION) && !symbols.any(true, FUNCTION);
    }
}
