package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Site;
import io.github.panampi.tool.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One side of a message: a send, a receive, or a probe, which takes nothing. */
final class Message extends Operation {
    final boolean out;
    /** Partitioned operations match only each other. */
    final boolean partitioned;
    /** Whether the program named any source. */
    final boolean wildcard;

    /** The data, and the call that names it. A matched probe gets those of its receive later. */
    Site.@Nullable Part part;

    Call named;
    /** The other rank and the tag, as named, and for a receive that is complete as they really were. */
    int peer;

    int tag;
    /** Whether a receive is complete, and so can no longer be cancelled. */
    boolean complete;
    /** The bytes that came, or -1 if the library did not tell. */
    long arrived = -1;

    boolean cancelling;
    /** Whether it was cancelled, or refused by the library. */
    boolean withdrawn;

    @Nullable
    Message partner;
    /** While the partner is not certain, those that might be it. */
    List<Message> likely = List.of();

    Message(Call call, Communicator comm, Site site, Site.@Nullable Part part) {
        super(call, comm);
        this.part = part;
        named = call;
        out = part != null && part.out();
        peer = part == null ? site.peer() : part.peer();
        tag = part == null ? site.tag() : part.tag();
        partitioned = site.timing() == Site.Timing.PERSISTENT && site.function().startsWith("MPI_P");
        wildcard = peer == Invocation.ANY;
    }

    /** Tells whether this receive can take a send to its rank. The negative tags are panampi's own. */
    boolean accepts(Message send) {
        return (peer == Invocation.ANY || peer == send.call.rank)
                && (tag == send.tag || (tag == Invocation.ANY && send.tag >= 0))
                && partitioned == send.partitioned;
    }

    void mayMeet(Message other) {
        likely.add(other);
        other.likely.add(this);
    }

    @Override
    boolean done() {
        if (withdrawn || (part != null && part.buffered())) {
            return true;
        }
        if (partner != null) {
            return partner.reached != 0;
        }
        for (int i = 0; i < likely.size(); i++) {
            if (likely.get(i).reached != 0) {
                return true;
            }
        }
        return cancelling;
    }

    @Override
    int awaitedRank() {
        return peer;
    }
}
