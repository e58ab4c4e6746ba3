package io.github.panampi.mpi.internal.core;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;

import io.github.panampi.lifecycle.loader.NativeEnvironment;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.internal.faults.Fault;
import java.util.List;
import java.util.Optional;

/** Knows which features the library lacks, or exports but cannot do as it was built or is configured. */
public final class Features {
    private Features() {}

    /** What a feature is called in a message, and a function that comes with it. */
    private record Mark(String description, String symbol) {}

    public static boolean has(Feature feature) {
        return RUNTIME.has(markOf(feature).symbol) && shortfall(feature).isEmpty();
    }

    public static void require(Feature feature) {
        RUNTIME.checkOpen();
        if (!has(feature)) {
            throw lacking(feature, "");
        }
    }

    static UnsupportedOperationException lacking(Feature feature, String consequence) {
        return new UnsupportedOperationException(RUNTIME.describe() + " does not support "
                + markOf(feature).description + consequence
                + shortfall(feature).map(": "::concat).orElse("") + ". Ask beforehand with mpi.supports(Feature."
                + feature + ")");
    }

    private static Mark markOf(Feature feature) {
        return switch (feature) {
            case LARGE_COUNTS -> new Mark("large counts", "MPI_Allreduce_c");
            case PERSISTENT_COLLECTIVES -> new Mark("persistent collectives", "MPI_Allreduce_init");
            case PARTITIONED -> new Mark("partitioned communication", "MPI_Psend_init");
            case SESSIONS -> new Mark("sessions", "MPI_Session_init");
            case HARDWARE_SPLIT -> new Mark("splitting by hardware", "MPI_Session_init");
            case SPAWN -> new Mark("spawning processes", "MPI_Comm_spawn");
            case PORTS -> new Mark("ports", "MPI_Open_port");
            case DEVICE_MEMORY -> new Mark("the memory of GPUs", "MPI_Send");
        };
    }

    /** Says why a feature whose functions are there does not work. */
    private static Optional<String> shortfall(Feature feature) {
        if (feature == Feature.DEVICE_MEMORY) {
            return DeviceSupport.shortfall();
        }
        if ((feature == Feature.SPAWN || feature == Feature.PORTS) && Fault.NO_WAY_TO_OTHER_JOBS.present()) {
            return Optional.of("its UCX device cannot reach other jobs before version 4.1");
        }
        if (feature == Feature.PERSISTENT_COLLECTIVES && Fault.PERSISTENT_COLLECTIVES_REPEAT.present()) {
            return Optional.of("one of them may bring wrong data, such as that of an earlier round");
        }
        if (feature == Feature.SPAWN && Fault.SPAWN_NEEDS_NETWORK.present() && hasNoNetwork()) {
            return Optional.of("its shared memory does not reach a new job, and OMPI_MCA_btl leaves out TCP."
                    + " Start the job with 'panampi run --spawn', or allow TCP there");
        }
        return Optional.empty();
    }

    /** Tells whether Open MPI's settings leave it only shared memory. */
    private static boolean hasNoNetwork() {
        String transports = NativeEnvironment.value("OMPI_MCA_btl");
        String layer = String.valueOf(NativeEnvironment.value("OMPI_MCA_pml"));
        if (transports == null || layer.matches("ucx|cm")) {
            return false;
        }
        List<String> named = List.of(transports.replace("^", "").split(",", -1));
        return transports.startsWith("^")
                ? named.containsAll(List.of("tcp", "openib", "ofi", "uct"))
                : List.of("self", "sm", "vader").containsAll(named);
    }
}
