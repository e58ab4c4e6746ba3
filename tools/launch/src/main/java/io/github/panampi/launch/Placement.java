package io.github.panampi.launch;

import java.util.List;
import java.util.Set;

/**
 * What a job asks of its launcher.
 *
 * @param ranks the number of processes
 * @param hosts the user's host list, each {@code NAME} or {@code NAME:SLOTS}
 * @param userOptions the user's own launcher options
 * @param spawning whether the ranks start further processes through MPI
 * @param verbose whether the launcher keeps all its messages
 */
record Placement(int ranks, List<String> hosts, List<String> userOptions, boolean spawning, boolean verbose) {
    private static final Set<String> HOST_SOURCES = Set.of(
            "SLURM_JOB_ID",
            "PBS_JOBID",
            "LSB_JOBID",
            "PE_HOSTFILE",
            "HYDRA_HOST_FILE",
            "OMPI_MCA_orte_default_hostfile",
            "PRTE_MCA_prte_default_hostfile");

    /** Tells whether nothing could send a rank to another host. */
    boolean oneHost() {
        return hosts.isEmpty()
                && !mentions("-f|-H|-rf|.*(host|machinefile|rankfile|configfile|--app).*")
                && HOST_SOURCES.stream().noneMatch(System.getenv()::containsKey);
    }

    /** Tells whether ranks must share cores, where one that spins keeps out the peer it waits for. */
    boolean oversubscribed() {
        return oneHost() && ranks > Runtime.getRuntime().availableProcessors();
    }

    /** Tells whether the user's options have the launcher start other programs in the same job. */
    boolean addsPrograms() {
        return mentions(":|--?app|--?configfile");
    }

    /** Tells whether one of the user's options matches a regular expression. */
    boolean mentions(String regex) {
        return userOptions.stream().anyMatch(option -> option.matches(regex));
    }
}
