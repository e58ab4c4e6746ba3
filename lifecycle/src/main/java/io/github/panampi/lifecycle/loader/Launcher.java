package io.github.panampi.lifecycle.loader;

import io.github.panampi.lifecycle.os.OperatingSystem;
import io.github.panampi.lifecycle.settings.JobVariables;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The launcher that started this process, as its environment tells.
 *
 * @param kind the launcher's family
 * @param size the number of processes it started
 * @param rank which of them this one is
 */
public record Launcher(Kind kind, int size, int rank) {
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

    /** Returns the launcher, or nothing under plain {@code java} and in a rank's child. */
    public static Optional<Launcher> current() {
        if (isChildOfRank()) {
            return Optional.empty();
        }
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
        return OperatingSystem.current().ancestors().daemon();
    }

    /** Returns the words of the command that started the {@link #daemon}, or nothing if they cannot be read. */
    public List<String> commandLine() {
        return OperatingSystem.current().ancestors().command();
    }

    /** Tells whether this process has only inherited its place in a job. Taking it would hang, or end the parent's job. */
    static boolean isChildOfRank() {
        return JobVariables.inJob(System.getenv())
                && OperatingSystem.current().ancestors().rank().isPresent();
    }

    /** Tells whether the whole job is known to run on this host. */
    public boolean oneHost() {
        return switch (kind) {
            case OPEN_MPI -> Integer.toString(size).equals(System.getenv("OMPI_COMM_WORLD_LOCAL_SIZE"));
            case HYDRA -> Integer.toString(size).equals(System.getenv("MPI_LOCALNRANKS"));
            case SLURM -> "1".equals(System.getenv("SLURM_STEP_NUM_NODES"));
            case PMI -> size == 1;
        };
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
                ? "Give srun the --mpi option that this library needs (pmix for Open MPI, pmi2 for MPICH)"
                : "Start the job with that library's own mpiexec or with 'panampi run'";
        return new IllegalStateException("Wrong launcher: " + kind.label
                + daemon().map(program -> " (" + program + ")").orElse("")
                + " started " + size + " processes, but the library is " + library + ". " + cure
                + ", or choose the launcher's library with " + LibrarySearch.HOW_TO_SET + ".");
    }
}
