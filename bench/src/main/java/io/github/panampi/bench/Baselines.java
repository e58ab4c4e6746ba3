package io.github.panampi.bench;

import io.github.panampi.launch.Abi;
import io.github.panampi.launch.Installation;
import io.github.panampi.launch.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compiles the C side of the benchmarks with a library's own headers. */
final class Baselines {
    private Baselines() {}

    /** Returns a shared object with the loops, made in a folder. */
    static Path loops(Installation mpi, Path folder) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("-shared", "-fPIC", source("mpi.c", folder)));
        if (mpi.shmem().isPresent()) {
            // Bound at their first call, to the library that the ranks have opened by then.
            words.addAll(List.of(source("shmem.c", folder), "-Wl,-z,lazy"));
        }
        return compile(mpi, folder.resolve("baselines.so"), words);
    }

    /** Returns one with MPI's loops alone, for a loader that binds every symbol at once. */
    static Path mpiLoops(Installation mpi, Path folder) throws IOException, InterruptedException {
        return compile(mpi, folder.resolve("mpi.so"), List.of("-shared", "-fPIC", source("mpi.c", folder)));
    }

    /** Returns one of this package's C programs, made in a folder. */
    static Path program(Installation mpi, String name, Path folder) throws IOException, InterruptedException {
        return compile(mpi, folder.resolve(name), List.of(source(name + ".c", folder)));
    }

    private static Path compile(Installation mpi, Path output, List<String> words)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("cc", "-o", output.toString(), "-I" + headers(mpi)));
        // Java never fuses a multiplication and an addition, and both must give the same result.
        command.addAll(List.of("-O3", "-march=native", "-ffp-contract=off"));
        if (mpi.abi() == Abi.STANDARD) {
            command.add("-DMPI_ABI");
        }
        command.addAll(Pattern.compile("\\s+")
                .splitAsStream(System.getenv().getOrDefault("CFLAGS", ""))
                .filter(flag -> !flag.isEmpty())
                .toList());
        command.addAll(words);
        command.addAll(
                List.of(mpi.library().toString(), "-Wl,-rpath," + mpi.library().getParent()));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new LaunchException("The C baselines did not compile: " + String.join(" ", command));
        }
        return output;
    }

    /** Writes one of the sources in this package to a folder, and returns its path. */
    static String source(String name, Path folder) throws IOException {
        Path file = folder.resolve(name);
        try (InputStream text = Objects.requireNonNull(Baselines.class.getResourceAsStream(name), name)) {
            Files.copy(text, file, StandardCopyOption.REPLACE_EXISTING);
        }
        return file.toString();
    }

    /** Debian keeps each MPI's headers in a folder of its own. */
    private static Path headers(Installation mpi) {
        Path lib = mpi.library().resolveSibling("");
        String debian = mpi.abi() == Abi.OPEN_MPI ? "openmpi/include" : "../../include/" + lib.getFileName() + "/mpich";
        return Stream.of("../include", debian)
                .map(folder -> lib.resolve(folder).normalize())
                .filter(folder -> Files.exists(folder.resolve("mpi.h")))
                .findFirst()
                .orElseThrow(() -> new LaunchException("There is no mpi.h for " + mpi.library()
                        + ", and the C baselines need it. Install the library's development package."));
    }
}
