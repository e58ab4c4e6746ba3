package io.github.panampi.mpi.internal.collective;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.mpi.internal.comm.Communicator;
import java.util.ArrayList;
import java.util.List;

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

    /** Returns one buffer for each peer, with an empty one for each that lies beyond the edge of a grid. */
    List<Region<?>> moving(Communicator comm, List<Region<?>> pieces) {
        if (this == ALL || comm.absentNeighbors().isEmpty()) {
            return pieces;
        }
        List<Region<?>> moving = new ArrayList<>(pieces);
        for (int absent : comm.absentNeighbors()) {
            moving.set(absent, Region.of(pieces.get(absent).slice(0, 0)));
        }
        return moving;
    }

    /** Nothing comes from beyond the edge of a grid. Numbers there survive a copy to and fro, but a null record does not. */
    private boolean skipsEdges(Communicator comm, Region<?> buffer) {
        return this == NEIGHBORS
                && !buffer.type().isPrimitive()
                && !comm.absentNeighbors().isEmpty();
    }
}
