package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Words;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** One collective operation: the members' calls, which must agree. */
final class Meeting {
    /**
     * Which of a communicator's collective operations this is.
     *
     * @param round 0 for the call itself, or the number of a persistent request's start
     */
    record Key(long number, long round) {}

    private record Block(long bytes, TypeSignature type) {
        static final Block NOTHING = new Block(0, TypeSignature.BYTES);

        @Override
        public String toString() {
            return bytes == 0 ? "nothing" : Words.data(bytes, type);
        }
    }

    /** One member's call. */
    static final class Arrival extends Operation {
        final Meeting meeting;
        /** By peer. The block for {@link Invocation#NONE} is for every peer. */
        private final Map<Integer, Block> sent = new HashMap<>(2);

        private final Map<Integer, Block> received = new HashMap<>(2);

        private Arrival(Call call, Meeting meeting) {
            super(call, meeting.comm);
            this.meeting = meeting;
            for (Site.Part part : call.site.parts()) {
                (part.out() ? sent : received)
                        .merge(
                                part.peer(),
                                new Block(part.bytes(), part.type()),
                                (one, other) -> new Block(
                                        one.bytes + other.bytes,
                                        one.type.equals(other.type) ? one.type : TypeSignature.BYTES));
            }
        }

        private boolean namesPeers() {
            return sent.size() > (sent.containsKey(Invocation.NONE) ? 1 : 0)
                    || received.size() > (received.containsKey(Invocation.NONE) ? 1 : 0);
        }

        private Block whole() {
            return sent.getOrDefault(Invocation.NONE, received.getOrDefault(Invocation.NONE, Block.NOTHING));
        }

        @Override
        void reach(long step) {
            super.reach(step);
            meeting.reached++;
        }

        @Override
        boolean done() {
            return meeting.reached >= comm.members.size();
        }
    }

    private final Communicator comm;
    private final Key key;
    private final List<Arrival> arrivals = new ArrayList<>();
    private int reached;
    /** Whether some member has a block for each peer. */
    private boolean pairwise;

    Meeting(Communicator comm, Key key) {
        this.comm = comm;
        this.key = key;
    }

    boolean isFull() {
        return arrivals.size() >= comm.members.size();
    }

    Call firstCall() {
        return arrivals.getFirst().call;
    }

    /** Returns the members that have not called it, or that the replay has not brought there. */
    Set<Integer> absent(boolean inReplay) {
        Set<Integer> absent = new TreeSet<>(comm.members);
        for (Arrival arrival : arrivals) {
            if (!inReplay || arrival.reached != 0) {
                absent.remove(arrival.call.rank);
            }
        }
        return absent;
    }

    Arrival add(Call call, Findings findings) {
        Arrival arrival = new Arrival(call, this);
        pairwise |= arrival.namesPeers();
        for (int i = 0; key.round == 0 && i < arrivals.size(); i++) {
            Arrival earlier = arrivals.get(i);
            boolean inOrder = earlier.call.rank < call.rank;
            if (takePart(earlier, arrival)) {
                compare(inOrder ? earlier : arrival, inOrder ? arrival : earlier, findings);
                if (!comm.isInter() && !pairwise) {
                    break; // The earlier ones agree among themselves.
                }
            }
        }
        arrivals.add(arrival);
        return arrival;
    }

    /** In the root's group of an intercommunicator, the other ranks' arguments mean nothing. */
    private boolean takePart(Arrival one, Arrival other) {
        if (!comm.connects(one.call.rank, other.call.rank)) {
            return false;
        }
        return !comm.isInter() || !(isIdle(one.call.site) || isIdle(other.call.site));
    }

    private static boolean isIdle(Site site) {
        return site.peer() < 0
                && site.function().matches("MPI_I?([Bb]cast|[Gg]atherv?|[Ss]catterv?|[Rr]educe)(_init)?(_c)?");
    }

    private void compare(Arrival one, Arrival other, Findings findings) {
        Site first = one.call.site;
        Site second = other.call.site;
        if (!first.function().equals(second.function()) && !name(first).equals(name(second))) {
            findings.mistake("the ranks are in different collective operations, or call them in different orders"
                    + calls(one, other));
        } else if (first.peer() != second.peer() && !first.function().contains("_Comm_")) {
            disagree("root", one, other, "", findings);
        } else if (first.operator() != second.operator()) {
            disagree("operation", one, other, "", findings);
        } else if (one.namesPeers() || other.namesPeers()) {
            compareBlocks(one, other, findings);
            compareBlocks(other, one, findings);
        } else {
            compare(one, other, one.whole(), other.whole(), "", findings);
        }
    }

    /** A function for large counts matches the plain one. */
    private static String name(Site site) {
        return site.function().replaceAll("_c$", "");
    }

    private void compareBlocks(Arrival from, Arrival to, Findings findings) {
        Block sent = from.sent.getOrDefault(to.call.rank, from.sent.getOrDefault(Invocation.NONE, Block.NOTHING));
        Block expected = to.received.getOrDefault(from.call.rank, Block.NOTHING);
        if (!sent.equals(expected)) {
            String detail = ": rank " + from.call.rank + " sends " + sent + " where rank " + to.call.rank + " expects "
                    + expected;
            compare(from, to, sent, expected, detail, findings);
        }
    }

    private void compare(Arrival one, Arrival other, Block first, Block second, String detail, Findings findings) {
        boolean computes = one.call.site.operator() != Operator.NONE && one.call.site.operator() != Operator.FUNCTION;
        long common = Math.min(first.bytes, second.bytes);
        if (!first.type.matches(second.type, common)
                || (computes && common > 0 && !first.type.runs().equals(second.type.runs()))) {
            disagree("type", one, other, detail, findings);
        } else if (first.bytes != second.bytes) {
            disagree("count", one, other, detail, findings);
        }
    }

    private static void disagree(String about, Arrival one, Arrival other, String detail, Findings findings) {
        findings.mistake(
                "the ranks disagree about the " + about + " in a collective operation" + detail + calls(one, other));
    }

    private static String calls(Arrival one, Arrival other) {
        return one.call.sentence("calls") + other.call.sentence("calls");
    }
}
