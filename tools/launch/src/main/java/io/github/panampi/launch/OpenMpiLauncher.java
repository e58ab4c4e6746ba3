package io.github.panampi.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Open MPI's {@code mpiexec}: ORTE in version 4, PRRTE in version 5. */
record OpenMpiLauncher(Path program) implements Launcher {
    @Override
    public String product() {
        return "Open MPI";
    }

    @Override
    public boolean starts(Abi abi) {
        return abi != Abi.MPICH;
    }

    @Override
    public List<String> options(Placement placement, Map<String, String> environment) {
        List<String> options = new ArrayList<>();
        // Bound to one core, a JVM has nowhere to run its compiler and collector.
        if (!placement.mentions("--?bind-to.*|.*binding_policy|.*(?i:pe=|cpu-list|cpu-set|rankfile).*")
                && environment.keySet().stream().noneMatch(name -> name.endsWith("_binding_policy"))) {
            options.addAll(List.of("--bind-to", "none"));
        }
        if (!placement.mentions("(?i).*oversubscribe.*")) {
            options.add("--oversubscribe");
        }
        if (!placement.hosts().isEmpty()) {
            options.addAll(List.of("--host", String.join(",", placement.hosts())));
        }
        return options;
    }

    @Override
    public Map<String, String> defaults(Placement placement) {
        Map<String, String> defaults = new HashMap<>();
        defaults.put("OMPI_ALLOW_RUN_AS_ROOT", "1");
        defaults.put("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
        if (placement.oneHost()) {
            defaults.put("OMPI_MCA_btl", "^tcp,openib,ofi,uct");
            // The PSM libraries sleep for a fifth of a second when they are loaded.
            defaults.put("OMPI_MCA_mtl", "^ofi,psm,psm2");
            defaults.put("UCX_TLS", "self,sm");
        }
        // Shared memory does not reach a spawned job.
        if (placement.oneHost() && placement.spawning()) {
            defaults.put("OMPI_MCA_btl", "^openib,ofi,uct");
            defaults.put("OMPI_MCA_btl_tcp_if_include", "lo");
        }
        // Version 4's banners about a failed rank; version 5 has no such switch. It also hides complaints about hosts
        // and options, so it is only for jobs that have neither.
        if (placement.oneHost() && placement.userOptions().isEmpty() && !placement.verbose()) {
            defaults.put("OMPI_MCA_orte_execute_quiet", "1");
        }
        if (placement.oversubscribed()) {
            defaults.put("OMPI_MCA_mpi_yield_when_idle", "1");
        }
        // A variable would win over the user's own file.
        userParameters().stringPropertyNames().forEach(name -> defaults.remove("OMPI_MCA_" + name));
        return defaults;
    }

    private static Properties userParameters() {
        Properties parameters = new Properties();
        Path file = Installations.home().resolve(".openmpi/mca-params.conf");
        if (Files.isReadable(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                parameters.load(in);
            } catch (IOException e) {
                throw new LaunchException("Cannot read " + file + ": " + e.getMessage());
            }
        }
        return parameters;
    }
}
