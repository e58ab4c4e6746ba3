package io.github.panampi.launch;

import io.github.panampi.lifecycle.places.LibraryFile;
import io.github.panampi.lifecycle.places.LibraryPlaces;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds the launcher for a library, and tells a program's family. */
final class Launchers {
    private static final List<String> NAMES =
            List.of("mpiexec.hydra", "mpiexec.openmpi", "mpirun.openmpi", "mpiexec", "mpirun");

    private Launchers() {}

    /** Returns the installation's own, or else {@code srun} in an allocation, or else one of its family on the PATH. */
    static Optional<Launcher> find(Installation installation, Site site) {
        return own(installation)
                .or(() -> site.onPath("srun")
                        .filter(_ -> site.inSlurm())
                        .map(srun -> recognise(srun, installation, false))
                        .findFirst())
                .or(() -> NAMES.stream()
                        .flatMap(site::onPath)
                        .map(program -> recognise(program, installation, false))
                        .filter(launcher -> !(launcher instanceof OtherLauncher) && launcher.starts(installation.abi()))
                        .findFirst());
    }

    static Optional<Launcher> own(Installation installation) {
        Path bin = LibraryPlaces.prefixOfLibrary(installation.library()).resolve("bin");
        return NAMES.stream()
                .map(bin::resolve)
                .filter(Files::isExecutable)
                .map(program -> recognise(program, installation, true))
                .filter(launcher -> launcher.starts(installation.abi()))
                .findFirst();
    }

    /** Returns the launcher that the user has named, as a path or as a program on the PATH. */
    static Launcher named(String name, Installation installation, Site site) {
        Optional<Path> program = name.contains("/")
                ? Optional.of(Path.of(name).toAbsolutePath())
                : site.onPath(name).findFirst();
        return program.filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .map(file -> recognise(file, installation, false))
                .orElseThrow(() -> new LaunchException("There is no launcher '" + name + "': it is not "
                        + (name.contains("/") ? "an executable file" : "a program on PATH")
                        + ". Name one program, and give each of its options with -L."));
    }

    /** Goes by the file that the links lead to, and for a plain {@code mpiexec} by the programs beside it. */
    private static Launcher recognise(Path program, Installation installation, boolean own) {
        Path real = LibraryPlaces.real(program);
        String name = String.valueOf(real.getFileName());
        if (name.equals("mpiexec") || name.equals("mpirun")) {
            boolean hydra = Files.exists(real.resolveSibling("hydra_pmi_proxy"));
            boolean openMpi = Files.exists(real.resolveSibling("ompi_info"));
            if (installation.abi() == Abi.OPEN_MPI ? own || openMpi : openMpi && !hydra) {
                name = "mpirun.openmpi";
            } else if (hydra) {
                name = "mpiexec.hydra";
            }
        }
        return switch (name) {
            case "mpiexec.hydra", "mpiexec.mpich", "mpirun.mpich" -> new HydraLauncher(real);
            case "orterun" -> new OpenMpiLauncher(program, false);
            case "prterun", "prte" -> new OpenMpiLauncher(program, true);
            case "mpirun.openmpi", "mpiexec.openmpi" -> new OpenMpiLauncher(program, isPrrte(real, installation));
            case "srun" -> SlurmLauncher.of(program, installation);
            default -> new OtherLauncher(program);
        };
    }

    /** PRRTE may be installed apart. It came with version 5, as sessions did. */
    private static boolean isPrrte(Path program, Installation installation) {
        return !Files.exists(program.resolveSibling("orted"))
                && (Files.exists(program.resolveSibling("prterun"))
                        || new LibraryFile(installation.library()).mentions("PMPI_Session_init"));
    }
}
