package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_LIBRARY_VERSION_STRING;

import io.github.panampi.raw.neutral.Calls.PMPI_Get_library_version;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;

/** What a library exports but cannot do, as it was built or as it is configured. */
final class Shortfalls {
    private Shortfalls() {}

    /** Says why a feature whose functions are there does not work. */
    static Optional<String> of(Feature feature) {
        if ((feature == Feature.SPAWN || feature == Feature.PORTS) && isOldMpichOnUcx()) {
            return Optional.of("its UCX device cannot reach other jobs before version 4.1");
        }
        if (feature == Feature.PERSISTENT_COLLECTIVES && RUNTIME.describe().startsWith("MPICH 4.0")) {
            return Optional.of("when one is started again, it may send the data of its first round");
        }
        if (feature == Feature.SPAWN && isOpenMpiWithoutNetwork()) {
            return Optional.of("its shared memory does not reach a new job, and OMPI_MCA_btl leaves out TCP."
                    + " Start the job with 'panampi run --spawn', or allow TCP there");
        }
        return Optional.empty();
    }

    private static boolean isOldMpichOnUcx() {
        return RUNTIME.describe().matches("MPICH (3|4\\.0)\\b.*") && usesUcxDevice();
    }

    /** Tells whether an MPICH was built for UCX, alone or beside another network layer. */
    static boolean usesUcxDevice() {
        // This function may be called on any thread, whatever the thread level.
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(MPI_MAX_LIBRARY_VERSION_STRING + 1L);
            long length = arena.allocate(Long.BYTES, Long.BYTES).address();
            check(PMPI_Get_library_version.call(text.address(), length));
            return text.getString(0).lines().anyMatch(line -> line.matches(".*ch4:(\\w+,)*ucx.*"));
        }
    }

    /** Version 4 would fail with an internal error, and version 5 would hang. */
    private static boolean isOpenMpiWithoutNetwork() {
        String transports = System.getenv("OMPI_MCA_btl");
        String layer = System.getenv().getOrDefault("OMPI_MCA_pml", "");
        if (transports == null || !RUNTIME.describe().startsWith("Open MPI") || layer.matches("ucx|cm")) {
            return false;
        }
        List<String> named = List.of(transports.replace("^", "").split(",", -1));
        return transports.startsWith("^")
                ? named.containsAll(List.of("tcp", "openib", "ofi", "uct"))
                : List.of("self", "sm", "vader").containsAll(named);
    }
}
