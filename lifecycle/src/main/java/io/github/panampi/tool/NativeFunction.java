package io.github.panampi.tool;

import java.util.List;

/**
 * A C function of MPI or OpenSHMEM.
 *
 * @param id a small number that no other function has in this process, for indexing arrays
 * @param name its C name, such as {@code MPI_Send} or {@code shmem_long_put}
 * @param parameters the names of its parameters, which are the same for every ABI
 */
public record NativeFunction(int id, String name, List<String> parameters) {
    /** Copies the list. */
    public NativeFunction {
        parameters = List.copyOf(parameters);
    }
}
