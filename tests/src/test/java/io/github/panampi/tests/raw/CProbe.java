package io.github.panampi.tests.raw;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What gcc makes of the loaded library's own header. The names come from that header, not from the bindings. */
final class CProbe {
    private static final Pattern NAME = Pattern.compile("\\b(MPI|_?SHMEM)_[A-Z0-9_]+\\b");

    /** Status fields, the numbers that MPICH gives its functions for QMPI, and the helpers of Sandia's header. */
    private static final Pattern NO_CONSTANT = Pattern.compile("MPI_(SOURCE|TAG|ERROR)|MPI_(?!U?INT\\d+_T)\\w+_T"
            + "|SHMEM_(\\w*ATTRIBUTE\\w*|C11_\\w+|MALLOC_MAX_HINTS)|_SHMEM_VENDOR_STRING");

    /** Include guards, strings, and traps for names that the standard has removed. */
    private static final Pattern NO_NUMBER = Pattern.compile("(?m)^#define (\\w+) *(\".*|.*WAS_REMOVED.*)?$");

    private final Path work;
    private final Path object;

    CProbe(Binding binding, Path work) throws IOException {
        this.work = work;
        Path header = binding.header();
        String include = "-I" + header.getParent();
        Path input = Files.writeString(work.resolve("header.h"), "#include <" + header.getFileName() + ">\n");
        String preprocessed = Job.command(List.of("gcc", include, "-E", "-dD", "-P", input.toString()))
                .run()
                .assertStatus(0)
                .stdout();
        Files.write(work.resolve("constants.h"), printStatements(preprocessed, binding));
        this.object = Gcc.sharedObject("raw/probe.c", include, "-I" + work);
    }

    private static List<String> printStatements(String preprocessed, Binding binding) {
        List<String> noNumbers =
                NO_NUMBER.matcher(preprocessed).results().map(m -> m.group(1)).toList();
        String declarations = preprocessed.replaceAll("(?m)^#define (\\w+).*|^#undef.*|\"[^\"\n]*\"", "$1");
        return NAME.matcher(declarations)
                .results()
                .map(MatchResult::group)
                .distinct()
                .filter(name ->
                        !noNumbers.contains(name) && !NO_CONSTANT.matcher(name).matches())
                // MPICH 4.2 declares these two variables, and leaves them to its Fortran library.
                .filter(name -> !name.matches("MPI_F08_STATUS(ES)?_IGNORE")
                        || binding.constant(name).isPresent())
                .map(name -> "PRINT(" + name + ");")
                .toList();
    }

    Map<String, Long> constants() throws Throwable {
        return print("print_constants");
    }

    Map<String, Long> layouts() throws Throwable {
        return print("print_layouts");
    }

    private Map<String, Long> print(String function) throws Throwable {
        Path output = work.resolve(function);
        try (Arena arena = Arena.ofConfined()) {
            MethodHandle print = Linker.nativeLinker()
                    .downcallHandle(
                            SymbolLookup.libraryLookup(object, arena).findOrThrow(function),
                            FunctionDescriptor.of(JAVA_INT, ADDRESS));
            int status = (int) print.invokeExact(arena.allocateFrom(output.toString()));
            assertThat(status).as(function).isZero();
        }
        Map<String, Long> values = new TreeMap<>();
        for (String line : Files.readAllLines(output)) {
            String[] nameAndValue = line.split("=", 2);
            values.put(nameAndValue[0], Long.parseLong(nameAndValue[1]));
        }
        return values;
    }
}
