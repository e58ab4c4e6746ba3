package io.github.panampi.mpi.internal.faults;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** Which versions of Open MPI have which faults. */
final class OpenMpiFaults {
    private OpenMpiFaults() {}

    static Set<Fault> of(Vendor library) {
        Set<Fault> faults = new HashSet<>();
        Collections.addAll(
                faults,
                Fault.PARTITIONED_HANGS,
                Fault.CUTS_BETWEEN_ITEMS,
                Fault.INTER_PIECES_MISCOUNTED,
                Fault.IDUP_MIXES_WITH_COLLECTIVES,
                Fault.DEVICE_MEMORY_PARTLY,
                Fault.FILE_REQUESTS_RACE,
                Fault.ALLOCATED_WINDOW_HIDDEN,
                Fault.ACCUMULATE_MISPLACES_PAIRS,
                Fault.SPAWN_NEEDS_NETWORK);
        if (library.major() == 4) {
            Collections.addAll(
                    faults,
                    Fault.WAIT_ALL_MISSES_FAILURES,
                    Fault.NEEDLESS_LOCKS,
                    Fault.LONE_WINDOW_FAILS,
                    Fault.RDMA_FETCH_WRONG,
                    Fault.LONG_FILE_NAME_OVERFLOWS);
            if (library.isBefore(4, 1, 5)) {
                faults.add(Fault.RDMA_SWAP_CRASHES);
            }
        } else {
            faults.add(Fault.RDMA_BITWISE_WRONG);
        }
        return faults;
    }
}
