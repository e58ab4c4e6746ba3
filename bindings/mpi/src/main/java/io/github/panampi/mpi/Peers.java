package io.github.panampi.mpi;

import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import java.lang.foreign.MemorySegment;

/** With whom a rank exchanges in an operation that has no root. */
enum Peers {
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

    /** Returns the memory to receive into. The piece of a neighbour beyond the edge of a grid stays as it is. */
    MemorySegment fill(Frame frame, Region<?> buffer, boolean inPlace) {
        return inPlace || this == NEIGHBORS ? frame.inOut(buffer) : frame.out(buffer);
    }
}
