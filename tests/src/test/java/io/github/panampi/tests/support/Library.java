package io.github.panampi.tests.support;

import io.github.panampi.launch.Abi;
import io.github.panampi.launch.Installation;
import io.github.panampi.launch.Installations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** One library of the test matrix, where {@code scripts/test} installs it. Using a missing one ends the test. */
public enum Library {
    OPENMPI4(Abi.OPEN_MPI, Places.DEBIAN.resolve("libmpi.so.40"), Places.DEBIAN.resolve("openmpi/include")),
    OPENMPI5(Abi.OPEN_MPI, Places.OPEN_MPI.resolve("lib/libmpi.so.40"), Places.OPEN_MPI.resolve("include")),
    MPICH4(Abi.MPICH, Places.DEBIAN.resolve("libmpich.so.12"), Path.of("/usr/include", Places.TRIPLET, "mpich")),
    MPICH5(Abi.MPICH, Places.MPICH.resolve("lib/libmpi.so.12"), Places.MPICH.resolve("include")),
    ABI5(Abi.STANDARD, Places.MPICH.resolve("lib/libmpi_abi.so.1"), Places.MPICH.resolve("include"));

    private final Abi abi;
    private final Path file;
    private final Path include;

    Library(Abi abi, Path file, Path include) {
        this.abi = abi;
        this.file = file;
        this.include = include;
    }

    public Abi abi() {
        return abi;
    }

    /** Returns the MPI library. If it is missing, the test fails with CI=true and is skipped elsewhere. */
    public Path file() {
        if (!isInstalled()) {
            Project.lacks(this + " is not installed at " + file + "; scripts/test installs it");
        }
        return file;
    }

    public Installation installation() {
        return Installations.at(file());
    }

    public Path launcher() {
        return installation().launcherProgram().orElseThrow();
    }

    public boolean hasShmem() {
        return abi == Abi.OPEN_MPI;
    }

    /** Tells whether OpenSHMEM's tests run under this library's launcher. {@code PANAMPI_SHMEM} may name Sandia's. */
    public boolean runsShmem() {
        return Installations.chosenShmem().isPresent() ? installation().shmem().isPresent() : hasShmem();
    }

    public boolean runsSandia() {
        return runsShmem() && shmemFile().getFileName().toString().startsWith("libsma");
    }

    /** Returns the folder of {@code shmem.h}. */
    public Path shmemIncludeDir() {
        return runsSandia() ? shmemFile().resolveSibling("../include").normalize() : include;
    }

    public Path shmemFile() {
        return installation().shmem().orElseThrow();
    }

    /** Returns the folder of {@code mpi.h}, and of {@code mpi_abi.h} where it exists. */
    public Path includeDir() {
        return include;
    }

    /** Returns gcc's flags, with which {@code #include <mpi.h>} gives this library's own ABI. */
    public List<String> compileFlags() {
        return abi == Abi.STANDARD ? List.of("-I" + include, "-DMPI_ABI") : List.of("-I" + include);
    }

    /** Returns gcc's flags for linking with MPI, to follow the source file. */
    public List<String> linkFlags() {
        return List.of(file().toString(), "-Wl,-rpath," + file.getParent());
    }

    public boolean isInstalled() {
        return Files.exists(file) && Files.isDirectory(include);
    }

    /** Returns the id that {@code -Dpanampi.test.only} takes. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static final class Places {
        static final String TRIPLET = System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu";
        static final Path DEBIAN = Path.of("/usr/lib", TRIPLET);
        static final Path OPEN_MPI = Installations.cache().resolve("openmpi-5.0.11");
        static final Path MPICH = Installations.cache().resolve("mpich-5.0.2");
    }
}
