package io.github.panampi.generator;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Standard declarations that jextract cannot take from the headers as they are. Each is restated in C next to a typedef
 * that does not compile unless the header agrees.
 */
final class Supplements {
    private static final String SUFFIX = "_without_varargs";

    private Supplements() {}

    /** C source to follow the family's headers. */
    static String declarations(Family family) {
        return switch (family) {
            case MPI ->
                Stream.of("MPI_Comm", "MPI_File", "MPI_Session", "MPI_Win")
                        .map(Supplements::errorHandler)
                        .collect(Collectors.joining());
            case SHMEM -> sync("shmem_sync") + sync("pshmem_sync");
        };
    }

    /** jextract skips variadic callbacks. What follows an error handler's two parameters is up to the library. */
    private static String errorHandler(String owner) {
        return """
                typedef void (%1$s_errhandler_function%2$s)(%1$s *handle, int *error_code);
                typedef char matches_%1$s[
                    __builtin_types_compatible_p(%1$s_errhandler_function, void (%1$s *, int *, ...)) ? 1 : -1];
                """.formatted(owner, SUFFIX);
    }

    /** OpenSHMEM 1.4's function, which Open MPI 4 exports. Open MPI 5 renamed it and made the name a generic macro. */
    private static String sync(String name) {
        return """
                #undef %1$s
                void %1$s(int PE_start, int logPE_stride, int PE_size, long *pSync);
                typedef char matches_%1$s[
                    __builtin_types_compatible_p(__typeof__(%1$s), __typeof__(%1$s_deprecated)) ? 1 : -1];
                """.formatted(name);
    }

    /** Gives the error handler types the standard's names, which C does not let a second typedef have. */
    static SortedMap<String, String> rename(SortedMap<String, String> files) {
        SortedMap<String, String> renamed = new TreeMap<>();
        files.forEach((file, text) -> {
            if (renamed.put(file.replace(SUFFIX, ""), text.replace(SUFFIX, "")) != null) {
                throw new GeneratorException("jextract now binds " + file.replace(SUFFIX, "") + " by itself");
            }
        });
        return renamed;
    }
}
