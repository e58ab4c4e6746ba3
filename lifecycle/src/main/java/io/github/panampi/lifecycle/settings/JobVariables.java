package io.github.panampi.lifecycle.settings;

import java.util.List;
import java.util.Map;

/** The variables with which a launcher gives a process its place in a job. A rank's child must drop them to start its own. */
public final class JobVariables {
    /** Each is how some names begin. */
    private static final List<String> OF_JOB = List.of(
            "PANAMPI_RANK",
            "PMI_",
            "PMIX_",
            "HYDI_",
            "MPI_LOCAL",
            "MPIR_CVAR_CH3_INTERFACE_HOSTNAME",
            "PALS_",
            "OMPI_APP_CTX",
            "OMPI_ARGV",
            "OMPI_COMM",
            "OMPI_FILE_LOCATION",
            "OMPI_FIRST_RANKS",
            "OMPI_NUM_APP_CTX",
            "OMPI_PARENT_PORT",
            "OMPI_UNIVERSE_SIZE",
            "OMPI_WORLD_",
            "OMPI_MCA_ess",
            "OMPI_MCA_initial_wdir",
            "OMPI_MCA_mpi_oversubscribe",
            "OMPI_MCA_num_procs",
            "OMPI_MCA_pmix",
            "OMPI_MCA_orte_app_num",
            "OMPI_MCA_orte_base_applied_binding",
            "OMPI_MCA_orte_bound_at_launch",
            "OMPI_MCA_orte_ess_",
            "OMPI_MCA_orte_hnp_uri",
            "OMPI_MCA_orte_jobfam_session_dir",
            "OMPI_MCA_orte_launch",
            "OMPI_MCA_orte_local_daemon_uri",
            "OMPI_MCA_orte_num_nodes",
            "OMPI_MCA_orte_parent_uri",
            "OMPI_MCA_orte_precondition_transports",
            "OMPI_MCA_orte_top_session_dir",
            "ORTE_SCHIZO_DETECTION",
            "OPAL_USER_PARAMS_GIVEN",
            "OPAL_SYS_PARAMS_GIVEN",
            "PRTE_LAUNCHED");

    /** These begin as one of those does, but are the site's. */
    private static final List<String> OF_SITE =
            List.of("PMIX_MCA_", "PMIX_PREFIX", "PMIX_INSTALL_PREFIX", "OMPI_MCA_orte_launch_agent");

    private static final List<String> OF_STEP = List.of("SLURM_STEP", "SLURM_PROCID", "SLURM_PMI", "SLURM_GTIDS");
    private static final List<String> OF_ALLOCATION =
            List.of("SLURM_", "PBS_", "LSB_", "PE_HOSTFILE", "COBALT_", "OAR_", "LOADL_", "FLUX_");

    private JobVariables() {}

    /** Tells whether a process with these variables is a rank, or descends from one. */
    public static boolean inJob(Map<String, String> environment) {
        return environment.containsKey("PMIX_NAMESPACE")
                || environment.containsKey("PMI_RANK")
                || environment.containsKey("PMI_ID")
                || environment.containsKey("OMPI_COMM_WORLD_RANK")
                || environment.containsKey("PANAMPI_RANK")
                || environment.containsKey("SLURM_STEP_NUM_TASKS");
    }

    /** Tells whether a variable is one of a launcher's for its ranks. */
    public static boolean ofJob(String name) {
        return begins(name, OF_JOB) && !begins(name, OF_SITE);
    }

    /** Tells whether a variable is one of {@code srun}'s for its tasks. */
    public static boolean ofStep(String name) {
        return begins(name, OF_STEP);
    }

    /** Tells whether a variable describes the allocation of a batch system. */
    public static boolean ofAllocation(String name) {
        return begins(name, OF_ALLOCATION);
    }

    private static boolean begins(String name, List<String> beginnings) {
        for (String beginning : beginnings) {
            if (name.startsWith(beginning)) {
                return true;
            }
        }
        return false;
    }
}
