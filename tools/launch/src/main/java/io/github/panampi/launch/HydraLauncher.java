package io.github.panampi.launch;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** MPICH's {@code mpiexec}. Unasked, it binds nothing, oversubscribes, and runs as root. */
record HydraLauncher(Path program) implements Launcher {
    private static final String MOVE_INPUT =
            "[[ -t 0 ]] || exec {PANAMPI_INPUT}<&0 </dev/null; export PANAMPI_INPUT; exec \"$@\"";

    @Override
    public String product() {
        return "MPICH";
    }

    @Override
    public boolean starts(Abi abi) {
        return abi != Abi.OPEN_MPI;
    }

    @Override
    public List<String> options(Placement placement, Map<String, String> environment) {
        return placement.hosts().isEmpty() ? List.of() : List.of("-hosts", String.join(",", placement.hosts()));
    }

    /**
     * Hydra ends the job when input comes faster than rank 0 reads it, as any file above 64 KiB does. So the input goes
     * around Hydra, on a descriptor that the ranks inherit. The user's own options may start them in another way.
     */
    @Override
    public List<String> inputCarrier(Placement placement) {
        return placement.oneHost() && placement.userOptions().isEmpty()
                ? List.of("bash", "--norc", "-c", MOVE_INPUT, "panampi-input")
                : List.of();
    }

    @Override
    public boolean needsPacedInput(Placement placement) {
        return inputCarrier(placement).isEmpty();
    }

    @Override
    public Map<String, String> defaults(Placement placement) {
        Map<String, String> defaults = new HashMap<>();
        if (placement.oneHost()) {
            defaults.put("HYDRA_IFACE", "lo");
            defaults.put("UCX_TLS", "self,sm");
        }
        if (placement.oversubscribed()) {
            // MPICH 4.0 has no such settings, and spins.
            defaults.put("MPIR_CVAR_ENABLE_HEAVY_YIELD", "1");
            defaults.put("MPIR_CVAR_CH4_PROGRESS_THROTTLE", "1");
            defaults.put("MPIR_CVAR_CH4_PROGRESS_THROTTLE_NO_PROGRESS_COUNT", "100");
        }
        return defaults;
    }
}
