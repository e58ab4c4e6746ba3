package io.github.panampi.launch;

import io.github.panampi.lifecycle.settings.JobVariables;
import io.github.panampi.lifecycle.settings.ParameterFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a site and a user have arranged before a job is asked for.
 *
 * @param environment the variables that the launcher inherits
 * @param files the library's parameter files
 */
record Site(Map<String, String> environment, ParameterFiles files) {
    private static final String CORES = "PANAMPI_CORES";
    private static final List<String> ALLOCATIONS = List.of(
            "SLURM_JOB_ID",
            "SLURM_JOBID",
            "PBS_JOBID",
            "LSB_JOBID",
            "PE_HOSTFILE",
            "COBALT_JOBID",
            "OAR_JOB_ID",
            "LOADL_STEP_ID",
            "FLUX_URI");

    private static final Pattern HOST_SOURCE = Pattern.compile(
            "(OMPI|PRTE)_MCA_\\w*(default_hostfile|default_dash_host|rank_?file\\w*)|(I_MPI_)?HYDRA_(HOST|CONFIG)_FILE"
                    + "|(PBS|COBALT)_NODEFILE|LOADL_HOSTFILE|LSB_MCPU_HOSTS|SLURM_(JOB_)?NODELIST");

    /** Returns the site of a process with these variables. A rank's own job is no part of it. */
    static Site of(Map<String, String> variables, Path library) {
        Map<String, String> environment = new HashMap<>(variables);
        if (JobVariables.inJob(variables)) {
            // A rank's job takes up the allocation, so a further one stays on the rank's host.
            boolean rank = isRank(variables);
            environment
                    .keySet()
                    .removeIf(name -> JobVariables.ofJob(name) || (rank && JobVariables.ofAllocation(name)));
        }
        return new Site(environment, new ParameterFiles(environment, library));
    }

    /** The shell of {@code srun --pty} has the variables of a task too. */
    private static boolean isRank(Map<String, String> variables) {
        return Stream.of(JavaJob.RANK_VARIABLE, "OMPI_COMM_WORLD_RANK", "MPI_LOCALNRANKS")
                        .anyMatch(variables::containsKey)
                || (!variables.getOrDefault("SLURM_STEP_NUM_TASKS", "1").equals("1")
                        && !variables.containsKey("SLURM_PTY_PORT"));
    }

    boolean inAllocation() {
        return ALLOCATIONS.stream().anyMatch(environment::containsKey);
    }

    boolean inSlurm() {
        return environment.containsKey("SLURM_JOB_ID") || environment.containsKey("SLURM_JOBID");
    }

    /** Tells whether the launcher has hosts to choose from without being told. */
    boolean hasHosts() {
        return inAllocation()
                || values(HOST_SOURCE).anyMatch(value -> !value.isEmpty() && !value.equals("none"))
                || Stream.of("openmpi-default-hostfile", "prte-default-hostfile", "mpiexec.hydra.conf")
                        .anyMatch(files::hasLinesIn)
                || new File(environment.getOrDefault("HOME", ""), ".mpiexec.hydra.conf").isFile();
    }

    /** Returns how many cores a job has to itself on all its hosts, if the user has said so. */
    OptionalInt cores() {
        String value = environment.getOrDefault(CORES, "").strip();
        if (value.isEmpty()) {
            return OptionalInt.empty();
        }
        if (!value.matches("\\d{1,9}")) {
            throw new LaunchException(
                    CORES + " is '" + value + "'. Give the number of cores that the job has to itself, such as 4.");
        }
        return OptionalInt.of(Integer.parseInt(value));
    }

    /** Tells whether a variable is set, or a file has its parameter. */
    boolean chooses(String variable) {
        return environment.containsKey(variable) || files.entries().containsKey(variable);
    }

    /** Returns the values of the variables, and then of the files' parameters, whose names match. */
    Stream<String> values(Pattern names) {
        return Stream.concat(
                environment.entrySet().stream()
                        .filter(entry -> names.matcher(entry.getKey()).matches())
                        .map(Map.Entry::getValue),
                files.entries().entrySet().stream()
                        .filter(entry -> names.matcher(entry.getKey()).matches())
                        .map(entry -> entry.getValue().value()));
    }

    /** Returns the programs of a name on the {@code PATH}. Unlike a path, a file takes a name that this locale cannot spell. */
    Stream<Path> onPath(String name) {
        return Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, name))
                .filter(file -> file.isAbsolute() && file.isFile() && file.canExecute())
                .map(File::toPath);
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name));
    }
}
