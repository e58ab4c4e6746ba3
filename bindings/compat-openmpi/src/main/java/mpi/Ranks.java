package mpi;

import io.github.panampi.mpi.Similarity;

/** Turns this package's special ranks and tags into the typed API's, and back. */
final class Ranks {
    private Ranks() {}

    static int source(int rank, int ranks, Errors errors) throws MPIException {
        return rank == MPI.ANY_SOURCE ? io.github.panampi.mpi.Comm.ANY_SOURCE : target(rank, ranks, errors);
    }

    static int target(int rank, int ranks, Errors errors) throws MPIException {
        if (rank >= 0 && rank < ranks) {
            return rank;
        }
        if (rank == MPI.PROC_NULL) {
            return io.github.panampi.mpi.Comm.PROC_NULL;
        }
        throw errors.raise(MPI.ERR_RANK, "There is no rank " + rank + " among " + ranks);
    }

    static int root(int rank, int ranks, boolean inter, Errors errors) throws MPIException {
        if (rank >= 0 && rank < ranks) {
            return rank;
        }
        if (inter && (rank == MPI.ROOT || rank == MPI.PROC_NULL)) {
            return rank == MPI.ROOT ? io.github.panampi.mpi.Comm.ROOT : io.github.panampi.mpi.Comm.PROC_NULL;
        }
        throw errors.raise(MPI.ERR_ROOT, "There is no root " + rank + " among " + ranks + " ranks");
    }

    static int sendTag(int tag, Errors errors) throws MPIException {
        // Every library allows this much.
        if (tag < 0
                || (tag > Short.MAX_VALUE && tag > Session.mpi().environment().largestTag())) {
            throw errors.raise(MPI.ERR_TAG, "The tag " + tag + " is not between 0 and the attribute MPI.TAG_UB");
        }
        return tag;
    }

    static int receiveTag(int tag, Errors errors) throws MPIException {
        return tag == MPI.ANY_TAG ? io.github.panampi.mpi.Comm.ANY_TAG : sendTag(tag, errors);
    }

    static int fromTyped(int rank) {
        return rank >= 0 ? rank : rank == io.github.panampi.mpi.Comm.PROC_NULL ? MPI.PROC_NULL : MPI.ANY_SOURCE;
    }

    static int fromTyped(Similarity similarity) {
        return switch (similarity) {
            case IDENTICAL -> MPI.IDENT;
            case CONGRUENT -> MPI.CONGRUENT;
            case SIMILAR -> MPI.SIMILAR;
            case UNEQUAL -> MPI.UNEQUAL;
        };
    }
}
