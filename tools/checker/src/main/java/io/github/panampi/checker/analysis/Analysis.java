package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Events.Question;
import io.github.panampi.checker.log.LogReader;
import io.github.panampi.checker.log.Site.Role;
import io.github.panampi.checker.log.Words;
import io.github.panampi.tool.CommInfo;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Judges a job by its ranks' logs, which may arrive in any interleaving. One thread at a time may use it. */
public final class Analysis {
    /** A rank that has made so many calls since an error has handled it. */
    static final int CALLS_TO_RECOVER = 16;

    /** How long the other logs may take to catch up with one. */
    private static final long LAG = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int MOST_WARNINGS = 20;

    /** So many words of all logs together may wait for the next judgement. */
    private static final long MOST_UNREAD = 1 << 21;

    /** The ranks take turns in being read, which keeps few calls waiting for their partners. */
    private static final int EVENTS_IN_TURN = 256;

    /** A request that was never awaited. An exception may be what has closed its scope, so it is held back for a while. */
    private record Dropped(Call maker, List<Operation> operations, String when, long time) {}

    final Findings findings = new Findings();
    long now;

    final List<Rank> ranks = new ArrayList<>();
    private final Map<Long, Communicator> comms = new LinkedHashMap<>();
    private final Map<String, Set<Integer>> leftOpen = new LinkedHashMap<>();
    private final Replay replay;
    private final Lockstep lockstep;
    private @Nullable Dropped dropped;
    private boolean failing;

    /** Begins with a job of some ranks. */
    public Analysis(int size) {
        for (int rank = 0; rank < size; rank++) {
            ranks.add(new Rank(rank, this));
        }
        replay = new Replay(ranks, findings, this::guessPartners);
        lockstep = new Lockstep(ranks, replay, this::nothingUnderWay);
    }

    /** Returns where a rank's log goes. */
    public LogReader logOf(int rank) {
        return ranks.get(rank).log;
    }

    /** Sets the time of the events to come, as {@link System#nanoTime} has it. */
    public void setTime(long time) {
        now = time;
    }

    /** Tells whether the logs have grown so long that the next judgement should not wait. */
    public boolean isFull() {
        long unread = 0;
        for (Rank rank : ranks) {
            unread += rank.log.unread();
        }
        return unread > MOST_UNREAD;
    }

    /** Tells whether a rank fails, or all wait for an answer. */
    public boolean answerIsDue() {
        boolean all = true;
        for (Rank rank : ranks) {
            Question question = rank.question != null ? rank.question : rank.log.question();
            if (question == Question.FAILING) {
                return true;
            }
            all &= question != null;
        }
        return all;
    }

    /** What cannot be read in step gets two more judgements for the other logs to come, unless an answer is due. */
    private void read() {
        boolean all = answerIsDue();
        for (Rank rank : ranks) {
            int fresh = rank.log.unread() - rank.leftUnread;
            rank.mayStayUnread = all ? 0 : fresh + rank.lastFresh;
            rank.lastFresh = fresh;
        }
        lockstep.read();
        for (boolean more = true; more; ) {
            more = false;
            for (Rank rank : ranks) {
                for (int i = 0; i < EVENTS_IN_TURN && rank.log.unread() > rank.mayStayUnread; i++) {
                    rank.log.read();
                    more = true;
                }
                rank.leftUnread = rank.log.unread();
                replay.advance(rank);
            }
        }
    }

    private boolean nothingUnderWay() {
        for (Rank rank : ranks) {
            if (!rank.isIdle()) {
                return false;
            }
        }
        for (Communicator comm : comms.values()) {
            if (!comm.isIdle()) {
                return false;
            }
        }
        return findings.isEmpty();
    }

    /**
     * Returns the message for the first mistake. If there is none, the ranks that have asked and may go on are named to
     * the listener.
     */
    public Optional<String> judge(IntConsumer mayGoOn) {
        read();
        List<Rank> answered = new ArrayList<>();
        for (Rank rank : ranks) {
            if (rank.question == Question.FAILING) {
                failing = true;
                findings.failed(rank.number);
                if (now - rank.stuckSince >= LAG) {
                    answered.add(rank);
                }
            }
        }
        boolean allWait = ranks.stream().allMatch(rank -> rank.question != null);
        if (!failing) {
            replay.search();
            if (dropped != null && (allWait || now - dropped.time >= 2 * LAG)) {
                report(dropped);
            }
            if (allWait) {
                findLeftovers();
                answered = ranks;
            }
        }
        if (findings.first() == null) {
            for (Rank rank : answered) {
                rank.question = null;
                mayGoOn.accept(rank.number);
            }
        }
        return Optional.ofNullable(findings.first());
    }

    /** Returns the warnings since the last time, each a line. */
    public List<String> takeWarnings() {
        List<String> warnings = new ArrayList<>();
        leftOpen.forEach((what, who) -> warnings.add(Words.ranks(who) + " never closed " + what));
        leftOpen.clear();
        return warnings;
    }

    private void guessPartners() {
        for (Communicator comm : comms.values()) {
            comm.mailboxes().stream().filter(mailbox -> !mailbox.isEmpty()).forEach(Mailbox::guess);
        }
    }

    private void report(Dropped request) {
        guessPartners();
        StringBuilder text = new StringBuilder("a request is never awaited, and was still open when " + request.when);
        text.append(request.maker.sentence("makes it in"));
        for (Operation operation : request.operations) {
            if (operation instanceof Message message) {
                Message other = message.partner != null || message.likely.isEmpty()
                        ? message.partner
                        : message.likely.getFirst();
                if (other != null) {
                    text.append(other.named.sentence(other.out ? "sends its message in" : "receives its message in"));
                }
            }
        }
        findings.mistake(text.toString());
    }

    private void findLeftovers() {
        guessPartners();
        for (Communicator comm : comms.values()) {
            for (Meeting meeting : comm.openMeetings()) {
                findings.mistake("a collective operation is not called by " + Words.ranks(meeting.absent(false))
                        + meeting.firstCall().sentence("calls"));
            }
        }
        for (Communicator comm : comms.values()) {
            for (Mailbox mailbox : comm.mailboxes()) {
                mailbox.sends().stream().filter(send -> send.likely.isEmpty()).forEach(this::reportLost);
            }
        }
        for (Rank rank : ranks) {
            for (Rank.Request request : rank.requests.values()) {
                if (request.maker.site.role() == Role.MATCH
                        && request.operations.getFirst() instanceof Message matched
                        && matched.partner != null) {
                    findings.mistake("a message is matched, but never received"
                            + matched.partner.named.sentence("sends it in") + request.maker.sentence("matches it in"));
                }
            }
        }
    }

    private void reportLost(Message send) {
        findings.mistake("a message is never received by rank " + send.peer + send.named.sentence("sends it in"));
    }

    void introduce(CommInfo info) {
        comms.computeIfAbsent(info.id(), _ -> new Communicator(info, findings));
    }

    @Nullable
    Communicator comm(long id) {
        return id == CommInfo.UNKNOWN ? null : comms.get(id);
    }

    void free(@Nullable Communicator comm) {
        if (comm != null && comm.free()) {
            comms.remove(comm.id);
        }
    }

    void neverAwaited(Call maker, List<Operation> operations, String when) {
        if (dropped == null) {
            dropped = new Dropped(maker, operations, when, now);
        }
    }

    void leftOpen(int rank, String what) {
        if (leftOpen.size() < MOST_WARNINGS || leftOpen.containsKey(what)) {
            leftOpen.computeIfAbsent(what, _ -> new TreeSet<>()).add(rank);
        }
    }
}
