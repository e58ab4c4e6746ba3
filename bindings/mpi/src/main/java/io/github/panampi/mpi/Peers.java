package io.github.panampi.mpi;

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
}
