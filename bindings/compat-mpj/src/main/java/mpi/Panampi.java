package mpi;

import io.github.panampi.mpi.Mpi;

/** Lets one program use this package and the typed API side by side, so that it can move over piece by piece. */
public final class Panampi {
    private Panampi() {}

    /** Makes this package work on a runtime that is open already, in place of {@link MPI#Init}. All ranks call it. */
    public static void join(Mpi mpi) {
        Session.join(mpi);
    }

    /** Returns the typed communicator behind one of this package. Free it through this package only. */
    public static io.github.panampi.mpi.Comm typed(Comm comm) {
        return comm.typed();
    }
}
