package io.github.panampi.mpi;

import java.lang.foreign.ValueLayout;
import java.nio.file.Path;

/**
 * The native library that a program runs on.
 *
 * @param path its file
 * @param name its name and version, such as "Open MPI 5.0.11"
 * @param abi its binary interface
 */
public record MpiLibrary(Path path, String name, MpiAbi abi) {
    /**
     * Returns the layout of an {@code MPI_Comm} or an {@code MPI_Info} in the descriptor of a C function: an int with
     * {@link MpiAbi#MPICH}, and else a long that holds a pointer.
     */
    public ValueLayout handleLayout() {
        return abi == MpiAbi.MPICH ? ValueLayout.JAVA_INT : ValueLayout.JAVA_LONG;
    }
}
