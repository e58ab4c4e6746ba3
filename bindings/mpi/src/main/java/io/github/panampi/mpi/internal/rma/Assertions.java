package io.github.panampi.mpi.internal.rma;

import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_NOCHECK;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_NOPRECEDE;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_NOPUT;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_NOSTORE;
import static io.github.panampi.raw.neutral.Constants.MPI_MODE_NOSUCCEED;

import io.github.panampi.mpi.Synchronization.Assertion;
import java.util.EnumSet;
import java.util.Set;

/** Checks that assertions apply to a synchronization, and returns them as the library spells them. */
final class Assertions {
    private static final Set<Assertion> FOR_FENCE = EnumSet.complementOf(EnumSet.of(Assertion.NO_CHECK));
    private static final Set<Assertion> FOR_POST = EnumSet.of(Assertion.NO_CHECK, Assertion.NO_STORE, Assertion.NO_PUT);
    private static final Set<Assertion> FOR_ACCESS = EnumSet.of(Assertion.NO_CHECK);

    private Assertions() {}

    static int ofFence(Assertion... assertions) {
        return mode("a fence", FOR_FENCE, assertions);
    }

    static int ofPost(Assertion... assertions) {
        return mode("a post", FOR_POST, assertions);
    }

    static int ofAccess(String what, Assertion... assertions) {
        return mode(what, FOR_ACCESS, assertions);
    }

    private static int mode(String what, Set<Assertion> allowed, Assertion... assertions) {
        int mode = 0;
        for (Assertion assertion : assertions) {
            if (!allowed.contains(assertion)) {
                throw refuse(assertion + " does not apply to " + what + ", which takes " + allowed);
            }
            mode |= switch (assertion) {
                case NO_CHECK -> MPI_MODE_NOCHECK;
                case NO_STORE -> MPI_MODE_NOSTORE;
                case NO_PUT -> MPI_MODE_NOPUT;
                case NO_PRECEDE -> MPI_MODE_NOPRECEDE;
                case NO_SUCCEED -> MPI_MODE_NOSUCCEED;
            };
        }
        return mode;
    }
}
