package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Site;
import io.github.panampi.checker.log.Words;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One collective operation: the members' calls, which must agree. */
final class Meeting {
    private static final Pattern ROOTED =
            Pattern.compile("MPI_I?([Bb]cast|[Gg]atherv?|[Ss]catterv?|[Rr]educe)(_init)?(_c)?");

    /**
     * Which of a communicator's collective operations this is.
     *
     * @param round 0 for the call itself, or the number of a persistent request's start
     */
    record Key(long number, long round) {
        // The methods that a record gets take milliseconds to link, which a short job would notice.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && number == that.number && round == that.round;
        }

        @Override
        public int hashCode() {
            return (int) (31 * number + round);
        }
    }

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
            meeting.present.set(call.rank);
        }

        @Override
        boolean done() {
            return meeting.reached >= comm.members.size();
        }

        @Override
        int awaitedRank() {
            return meeting.firstAbsent();
        }
    }

    private final Communicator comm;
    private final Key key;
    private final List<Arrival> arrivals = new ArrayList<>();

    /** The members that the replay has brought here, and their number. */
    private final BitSet present = new BitSet();

    private int reached;

    /** So many of the communicator's first members are known to be present. */
    private int checked;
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

    private int firstAbsent() {
        while (checked < comm.members.size() && present.get(comm.members.get(checked))) {
            checked++;
        }
        return checked < comm.members.size() ? comm.members.get(checked) : -1;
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
            if (comm.connects(earlier.call.rank, call.rank)) {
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
    private boolean isIdle(Site site) {
        return comm.isInter()
                && site.peer() < 0
                && ROOTED.matcher(site.function()).matches();
    }

    private static void compareWithIdle(Arrival idle, Arrival other, Findings findings) {
        if (other.call.site.peer() == idle.call.rank) {
            String detail = ": rank " + other.call.rank + " names rank " + idle.call.rank + ", which passes PROC_NULL";
            disagree("root", idle, other, detail, findings);
        }
    }

    private void compare(Arrival one, Arrival other, Findings findings) {
        Site first = one.call.site;
        Site second = other.call.site;
        if (!first.function().equals(second.function()) && !name(first).equals(name(second))) {
            findings.mistake("the ranks are in different collective operations, or call them in different orders"
                    + calls(one, other));
        } else if (isIdle(first)) {
            compareWithIdle(one, other, findings);
        } else if (isIdle(second)) {
            compareWithIdle(other, one, findings);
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
        if (sent.bytes != expected.bytes || !sent.type.matches(expected.type, sent.bytes)) {
            String detail = ": rank " + from.call.rank + " sends " + sent + " where rank " + to.call.rank + " expects "
                    + expected;
            compare(from, to, sent, expected, detail, findings);
        }
    }

    private void compare(Arrival one, Arrival other, Block first, Block second, String detail, Findings findings) {
        long common = Math.min(first.bytes, second.bytes);
        if (!first.type.matches(second.type, common)
                || (computes(one) && common > 0 && !samePrimitives(first.type, second.type))) {
            disagree("type", one, other, detail, findings);
        } else if (first.bytes != second.bytes) {
            disagree("count", one, other, detail, findings);
        }
    }

    private static boolean computes(Arrival arrival) {
        Operator operator = arrival.call.site.operator();
        return operator != Operator.NONE && operator != Operator.FUNCTION;
    }

    private static boolean samePrimitives(TypeSignature one, TypeSignature other) {
        List<TypeSignature.Run> first = one.runs();
        List<TypeSignature.Run> second = other.runs();
        if (first.size() == 1 && second.size() == 1) {
            return first.getFirst().primitive().equals(second.getFirst().primitive());
        }
        return first.equals(second);
    }

    private static void disagree(String about, Arrival one, Arrival other, String detail, Findings findings) {
        findings.mistake(
                "the ranks disagree about the " + about + " in a collective operation" + detail + calls(one, other));
    }

    private static String calls(Arrival one, Arrival other) {
        return one.call.sentence("calls") + other.call.sentence("calls");
    }
}
