package io.github.panampi.checker.analysis;

/** Something that a call starts, and that other ranks must join. */
abstract sealed class Operation permits Message, Meeting.Arrival {
    final Call call;
    final Communicator comm;
    /** The step at which the replay came to its call, or 0 if it has not. */
    long reached;

    Operation(Call call, Communicator comm) {
        this.call = call;
        this.comm = comm;
    }

    /** Takes note that the replay has come to its call. */
    void reach(long step) {
        reached = step;
    }

    /** Tells whether it would be complete by now, if every send and every collective waited for the other ranks. */
    abstract boolean done();

    /** Returns one of the ranks that must join for it to be done, or a negative number if that is not known. */
    abstract int awaitedRank();
}
