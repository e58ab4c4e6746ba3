package mpi;

import io.github.panampi.mpi.CollectiveRequests;
import io.github.panampi.mpi.ValueRequest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What every chapter of a {@link Comm} works on. The chapters are its superclasses, since its methods are fixed. */
abstract class CommState extends Handled {
    private io.github.panampi.mpi.@Nullable Comm typed;
    /** The duplication that is to give this communicator. */
    private @Nullable ValueRequest<io.github.panampi.mpi.Comm> pending;

    /** The program's request for that duplication. */
    @Nullable
    Request request;

    private int peers;
    private boolean inter;

    CommState(Errors errors) {
        super(errors);
    }

    final void bind(io.github.panampi.mpi.@Nullable Comm comm) {
        pending = null;
        inter = comm != null && comm.isInter();
        peers = comm == null ? 0 : inter ? comm.remoteSize() : comm.size();
        typed = comm;
    }

    final void bindLater(ValueRequest<io.github.panampi.mpi.Comm> duplication) {
        pending = duplication;
        request = new Request(duplication, errors, false);
    }

    final boolean isBound() {
        return typed != null || pending != null;
    }

    final io.github.panampi.mpi.Comm typed() throws MPIException {
        Session.check();
        if (pending != null) {
            bind(errors.get(pending::get));
            Objects.requireNonNull(request).seen = true;
        }
        var comm = typed;
        if (comm == null) {
            throw Errors.WORLD.raise(MPI.ERR_COMM, "The communicator is null, or was freed");
        }
        return comm;
    }

    /** Returns the number of ranks that can be sent to. */
    final int peers() throws MPIException {
        if (peers == 0) {
            typed();
        }
        return peers;
    }

    final int source(int rank) throws MPIException {
        return Ranks.source(rank, peers(), errors);
    }

    final int target(int rank) throws MPIException {
        return Ranks.target(rank, peers(), errors);
    }

    final int root(int rank) throws MPIException {
        return Ranks.root(rank, peers(), inter, errors);
    }

    final boolean isRoot(int rank) throws MPIException {
        int root = root(rank);
        return root == (inter ? io.github.panampi.mpi.Comm.ROOT : typed().rank());
    }

    final CollectiveRequests<io.github.panampi.mpi.Request> later() throws MPIException {
        return typed().nonblocking();
    }

    final Request start(Errors.Query<io.github.panampi.mpi.Request> operation) throws MPIException {
        return new Request(errors.get(operation), errors, false);
    }
}
