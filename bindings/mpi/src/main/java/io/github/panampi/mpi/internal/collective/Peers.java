package io.github.panampi.mpi.internal.collective;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.comm.Communicator;
import java.util.List;
import java.util.stream.IntStream;

/** With whom a rank exchanges in an operation that has no root. */
public enum Peers {
    /** All ranks, or all of the remote group. */
    ALL,
    /** The neighbours in the communicator's topology. */
    NEIGHBORS;

    int sources(Communicator comm) {
        return this == ALL ? comm.peerCount() : comm.inDegree();
    }

    int destinations(Communicator comm) {
        return this == ALL ? comm.peerCount() : comm.outDegree();
    }

    /** Tells whether a rank is its own peer at its own index, so that what it sends shows what it must receive. */
    boolean includeSelf(Communicator comm) {
        return this == ALL && !comm.isInter();
    }

    /** Returns what the sources fill of a buffer of equal pieces. */
    <A> Region<A> filled(Communicator comm, Region<A> whole) {
        return skipsEdges(comm, whole) ? filled(comm, PieceLayout.equal(whole, sources(comm))) : whole;
    }

    /** Returns what the sources fill of some pieces, once it is known that each has its own. */
    <A> Region<A> filled(Communicator comm, PieceLayout<A> pieces) {
        Region<A> all = pieces.toReceive(sources(comm));
        return skipsEdges(comm, all) ? pieces.without(comm.absentNeighbors()) : all;
    }

    /** Returns what each source fills of its own buffer. */
    List<Buf<?>> filled(Communicator comm, List<? extends Buf<?>> pieces) {
        return IntStream.range(0, pieces.size())
                .<Buf<?>>mapToObj(i -> skipsEdges(comm, Region.of(pieces.get(i)))
                                && comm.absentNeighbors().contains(i)
                        ? pieces.get(i).slice(0, 0)
                        : pieces.get(i))
                .toList();
    }

    /** Nothing comes from beyond the edge of a grid. Numbers there survive a copy to and fro, but a null record does not. */
    private boolean skipsEdges(Communicator comm, Region<?> buffer) {
        return this == NEIGHBORS
                && !buffer.type().isPrimitive()
                && !comm.absentNeighbors().isEmpty();
    }
}
