package io.github.panampi.launch;

import io.github.panampi.lifecycle.places.LibraryFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Slurm's {@code srun}.
 *
 * @param plugin the one with which the library can talk, unless it uses the site's own PMI library
 */
record SlurmLauncher(Path program, Optional<String> plugin) implements Launcher {
    static SlurmLauncher of(Path program, Installation installation) {
        LibraryFile file = new LibraryFile(installation.library());
        boolean pmix = installation.abi() == Abi.OPEN_MPI || file.mentions("libpmix.so.2");
        // As Cray's does. The site's default plugin matches that library.
        boolean sitesOwn = file.mentions("libpmi.so.0");
        return new SlurmLauncher(program, sitesOwn ? Optional.empty() : Optional.of(pmix ? "pmix" : "pmi2"));
    }

    @Override
    public boolean starts(Abi abi) {
        return true;
    }

    @Override
    public List<String> options(Placement placement) {
        Site site = placement.site();
        // The user's own options follow, and the last of two wins.
        List<String> options = new ArrayList<>(List.of("--kill-on-bad-exit", "--input=0"));
        if (plugin.isPresent() && !site.chooses("SLURM_MPI_TYPE")) {
            options.add("--mpi=" + plugin.get());
        }
        // Since 22.05, srun does not take this from the allocation.
        Optional<String> cores = site.variable("SLURM_CPUS_PER_TASK").filter(count -> !count.equals("1"));
        if (cores.isPresent() && !site.chooses("SRUN_CPUS_PER_TASK")) {
            options.add("--cpus-per-task=" + cores.get());
        }
        if (cores.isEmpty()
                && !placement.mentions("-c.*|--cpus-per-task.*|--cpu[-_]bind.*|--hint.*")
                && !site.variable("SLURM_CPU_BIND").orElse("").matches(".*(sockets|ldoms).*")) {
            options.add("--cpu-bind=none");
        }
        if (placement.passesPartialLines()) {
            options.add("--unbuffered");
        }
        if (!placement.hosts().isEmpty()) {
            if (placement.hosts().stream().anyMatch(host -> host.contains(":"))) {
                throw new LaunchException("srun takes no slots for a host. Name only the hosts, and say how many"
                        + " ranks each gets with -L--ntasks-per-node=N.");
            }
            options.add("--nodelist=" + String.join(",", placement.hosts()));
        }
        return options;
    }
}
