package io.github.panampi.lifecycle.loader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * The launcher that started this process, as its environment tells.
 *
 * @param kind the launcher's family
 * @param size the number of processes it started
 * @param rank which of them this one is
 */
public record Launcher(Kind kind, int size, int rank) {
    private static final Set<String> DAEMONS =
            Set.of("orterun", "orted", "prte", "prterun", "prted", "hydra_pmi_proxy");

    /** The families, in the order in which they are recognised: any of the others may run inside a Slurm step. */
    public enum Kind {
        OPEN_MPI("Open MPI's mpiexec", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
        HYDRA("MPICH's mpiexec (Hydra)", "PMI_SIZE", "PMI_RANK", "MPI_LOCALNRANKS"),
        SLURM("Slurm's srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
        PMI("a PMI launcher", "PMI_SIZE", "PMI_RANK", "PMI_SIZE");

        private final String label;
        private final String size;
        private final String rank;
        private final String mark;

        Kind(String label, String size, String rank, String mark) {
            this.label = label;
            this.size = size;
            this.rank = rank;
            this.mark = mark;
        }
    }

    /** Returns the launcher, or nothing under plain {@code java}. */
    public static Optional<Launcher> current() {
        for (Kind kind : Kind.values()) {
            String size = System.getenv(kind.size);
            String rank = System.getenv(kind.rank);
            if (size != null && rank != null && System.getenv(kind.mark) != null) {
                return Optional.of(new Launcher(kind, Integer.parseInt(size), Integer.parseInt(rank)));
            }
        }
        return Optional.empty();
    }

    /** Returns the launcher's daemon among this process's ancestors. It lies in the installation that matches. */
    public Optional<Path> daemon() {
        Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
        for (; ancestor.isPresent(); ancestor = ancestor.get().parent()) {
            try {
                Path program = Files.readSymbolicLink(
                        Path.of("/proc", Long.toString(ancestor.get().pid()), "exe"));
                if (DAEMONS.contains(String.valueOf(program.getFileName()))) {
                    return Optional.of(program);
                }
            } catch (IOException anotherUsersProcess) {
                break;
            }
        }
        return Optional.empty();
    }

    /** Refuses a library that has not joined the launcher's job, where every process would be a job of its own. */
    public void requireSize(int actual, String library) {
        if (actual != size) {
            throw mismatch(library + ", which sees a job of " + actual);
        }
    }

    /** Returns the error for a library that cannot run under this launcher. */
    public IllegalStateException mismatch(String library) {
        String cure = kind == Kind.SLURM
                ? "Give srun the --mpi option that this library needs"
                : "Start the job with that library's own mpiexec or with 'panampi run'";
        return new IllegalStateException("Wrong launcher: " + kind.label
                + daemon().map(program -> " (" + program + ")").orElse("")
                + " started " + size + " processes, but the library is " + library + ". " + cure
                + ", or choose the launcher's library with " + LibrarySearch.HOW_TO_SET + ".");
    }
}
