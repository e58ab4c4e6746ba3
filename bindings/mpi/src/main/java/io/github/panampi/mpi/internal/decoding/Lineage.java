package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.tools.Identities;
import io.github.panampi.tool.CommInfo;
import java.util.HashMap;
import java.util.Map;

/**
 * The id of a communicator, window or file. It follows from the parent's id, the members, and how many with the same members
 * that parent has had. All members make those in one order, so they need no message to agree.
 */
final class Lineage {
    /** Stands for every handle that native code has made, and is the parent of whatever has no common one. */
    static final Lineage UNKNOWN = new Lineage(CommInfo.UNKNOWN);

    final long id;
    private final Map<Long, Long> children = new HashMap<>();

    private Lineage(long id) {
        this.id = id;
    }

    /** Returns that of a communicator whose making was not seen. */
    static Lineage found(long comm, long members) {
        return comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF
                ? new Lineage(Identities.mix(comm == MPI_COMM_WORLD ? 1 : 2, members))
                : UNKNOWN;
    }

    /** Returns that of the next child with some members, and with the tag that its constructor has. */
    synchronized Lineage child(long members, long tag) {
        long kind = Identities.mix(members, tag);
        return new Lineage(Identities.mix(Identities.mix(id, kind), children.merge(kind, 1L, Long::sum)));
    }
}
