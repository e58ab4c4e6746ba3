package mpi;

import org.jspecify.annotations.Nullable;

/** A communicator between two groups, each of which addresses the other. */
public final class Intercomm extends Comm {
    private static @Nullable Intercomm parent;

    Intercomm(Errors errors) {
        super(errors);
    }

    @Override
    public Intercomm dup() throws MPIException {
        return duplicate(Intercomm::new, null);
    }

    @Override
    public Intercomm dupWithInfo(Info info) throws MPIException {
        return duplicate(Intercomm::new, info);
    }

    @Override
    public Intercomm iDup() throws MPIException {
        return startDuplicate(Intercomm::new);
    }

    @Override
    public Intercomm clone() {
        return Errors.unchecked(this::dup);
    }

    /** Returns the size of the other group ({@code MPI_Comm_remote_size}). */
    public int getRemoteSize() throws MPIException {
        return peers();
    }

    /** Returns the other group ({@code MPI_Comm_remote_group}). */
    public Group getRemoteGroup() throws MPIException {
        return new Group(errors.get(() -> typed().remoteGroup()));
    }

    /** Makes one group of the two, in which the one that says {@code high} comes last ({@code MPI_Intercomm_merge}). */
    public Intracomm merge(boolean high) throws MPIException {
        return derive(Intracomm::new, () -> typed().merge(high));
    }

    /** Returns the way to the ranks that spawned this one, which is null if none did ({@code MPI_Comm_get_parent}). */
    public static synchronized Intercomm getParent() throws MPIException {
        if (parent == null) {
            parent = MPI.COMM_WORLD.derive(
                    Intercomm::new, () -> Session.mpi().parent().orElse(null));
        }
        return parent;
    }
}
