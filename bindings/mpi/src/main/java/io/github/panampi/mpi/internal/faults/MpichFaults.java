package io.github.panampi.mpi.internal.faults;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/** Which versions of MPICH have which faults. A derivative numbers its versions itself, so they say nothing here. */
final class MpichFaults {
    private MpichFaults() {}

    static Set<Fault> of(Vendor library) {
        Set<Fault> faults = new HashSet<>();
        faults.add(Fault.INTER_BROADCAST_MISROUTED);
        if (library.usesUcx()) {
            faults.add(Fault.CUTS_INSIDE_VALUES);
        }
        // MVAPICH 4.1 has this one, and the last one below.
        if (!library.isMpich() || (!library.isBefore(4, 1, 0) && library.major() <= 5)) {
            faults.add(Fault.UNRECEIVED_MESSAGE_CRASHES);
        }
        if (!library.isMpich() || library.major() < 5) {
            Collections.addAll(faults, Fault.UNIFORM_DATATYPE_CUT_SHORT, Fault.PERSISTENT_COLLECTIVES_REPEAT);
        }
        // It was found in Intel MPI, which stands on MPICH 3, as others do.
        if (!library.isMpich()) {
            faults.add(Fault.ACCUMULATE_MISPLACES_PAIRS);
        }
        if (library.title().startsWith("Intel")) {
            faults.add(Fault.TARGET_GAPS_CRASH);
        }
        // These were found in 4.0, and 5.0 does not have them.
        if (library.isMpich() && library.major() == 4) {
            Collections.addAll(
                    faults,
                    Fault.IN_PLACE_REDUCE_CRASHES,
                    Fault.NEIGHBOR_W_NEEDS_LARGE_COUNTS,
                    Fault.LOCAL_FLUSH_LOSES_GETS,
                    Fault.VARIABLES_OPEN_ONLY_ONCE,
                    Fault.FINALIZE_STOPS_SERVING);
        }
        if (library.usesUcx() && (!library.isMpich() || library.major() < 5)) {
            boolean old = library.isMpich() && library.isBefore(4, 1, 0);
            faults.add(old ? Fault.NO_WAY_TO_OTHER_JOBS : Fault.LAST_MESSAGE_CRASHES);
        }
        return faults;
    }
}
