package io.github.panampi.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The C declarations of one ABI.
 *
 * @param abi the name by which the lifecycle manager knows the ABI
 * @param flag the boolean of the neutral package that is true when this ABI is loaded
 */
record Header(Family family, String abi, String flag, String packageName, Path directory, List<String> files) {
    static Header openMpi(Path prefix) {
        return mpi("Open MPI", "OPEN_MPI", "openmpi", prefix, "mpi.h");
    }

    static Header mpich(Path prefix) {
        return mpi("MPICH", "MPICH", "mpich", prefix, "mpi.h");
    }

    static Header standard(Path prefix) {
        return mpi("MPI standard", "STANDARD", "standard", prefix, "mpi_abi.h");
    }

    static Header openShmem(Path prefix) {
        return new Header(
                Family.SHMEM,
                "OpenSHMEM",
                "",
                Family.SHMEM.rootPackage(),
                include(prefix),
                List.of("shmem.h", "pshmem.h"));
    }

    static Header sandia(Path prefix) {
        Header other = openShmem(prefix);
        return new Header(Family.SHMEM, "Sandia OpenSHMEM", "", other.packageName, other.directory, other.files);
    }

    private static Header mpi(String abi, String flag, String subpackage, Path prefix, String file) {
        return new Header(
                Family.MPI, abi, flag, Family.MPI.rootPackage() + "." + subpackage, include(prefix), List.of(file));
    }

    private static Path include(Path prefix) {
        return prefix.toAbsolutePath().resolve("include");
    }

    /** Whether the handles that MPI names as {@link Carrier#HANDLE} are C ints. */
    boolean hasIntHandles() {
        return abi.equals("MPICH");
    }

    /** C source that includes the files. MPICH's header uses {@code NULL} and leaves it to the program to define. */
    String includes() {
        var source = new StringBuilder("#include <stddef.h>\n");
        files.forEach(file -> source.append("#include <").append(file).append(">\n"));
        return source.toString();
    }

    /** The files as written, before preprocessing. */
    String text() throws IOException {
        var text = new StringBuilder();
        for (String file : files) {
            Path path = directory.resolve(file);
            if (!Files.isRegularFile(path)) {
                throw new GeneratorException("the " + abi + " header " + path
                        + " is missing. 'scripts/generate --help' tells how to name its place.");
            }
            text.append(Files.readString(path));
        }
        return text.toString();
    }
}
