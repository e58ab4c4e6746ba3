package io.github.panampi.checker.analysis;

import io.github.panampi.checker.log.Site.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Finds deadlocks, by going through the logs as a library would that buffers nothing: a send waits for its receive to
 * start, and a collective operation for all its members.
 *
 * <p>Where the replay comes to a stop among calls that have not returned, and they stay so, the job hangs. Where some have
 * returned, only buffering has saved it. Letting a call pass too early can only hide a deadlock, so that is what is done
 * wherever the logs do not tell enough.
 */
final class Replay {
    /** A deadlock that the logs prove must still last this long, since a send may yet be buffered. */
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(1);

    /** The logs do not show what a lock or a value in memory waits for, and a put may be on its way. */
    private static final long PATIENCE_FOR_MEMORY = TimeUnit.SECONDS.toNanos(5);

    /** Nobody may ever wait for the rank that a send waits for, so the calls behind that send are limited. */
    private static final int MOST_BACKLOG = 1 << 17;

    private static final int MOST_SUSPICIONS = 64;

    /**
     * A cycle that the job has got past. It counts once the logs show that each link was matched by a call behind the
     * cycle. Otherwise a message was lost, or a guess at a partner was wrong.
     *
     * @param step how far the replay had come
     */
    private record Suspicion(String cycle, List<Call> calls, List<Operation> links, long step) {}

    private final List<Rank> ranks;
    private final Findings findings;
    private final Runnable guessPartners;
    private final List<Suspicion> suspicions = new ArrayList<>();
    private long step;

    Replay(List<Rank> ranks, Findings findings, Runnable guessPartners) {
        this.ranks = ranks;
        this.findings = findings;
        this.guessPartners = guessPartners;
    }

    /** Goes on as far as the logs reach without a guess. */
    private void advance() {
        for (boolean moved = true; moved; ) {
            moved = false;
            for (Rank rank : ranks) {
                moved |= advance(rank);
            }
        }
    }

    /** Does the same for one rank, and tells whether that has moved. */
    boolean advance(Rank rank) {
        long before = step;
        for (Call call = rank.backlog.peek(); call != null; call = rank.backlog.peek()) {
            if (!call.posts.isEmpty() && call.posts.getFirst().reached == 0) {
                step++;
                for (int i = 0; i < call.posts.size(); i++) {
                    call.posts.get(i).reach(step);
                }
            }
            if (!rank.severalThreads && rank.backlog.size() < MOST_BACKLOG && !passes(call)) {
                break;
            }
            rank.backlog.remove();
            step++;
        }
        return step != before;
    }

    /** Tells whether a call would have returned. */
    static boolean passes(Call call) {
        Role role = call.site.role();
        if (call.released || (call.returned && (role == Role.PROBE || role == Role.WAIT_FOR_OTHERS))) {
            return true;
        }
        if (role == Role.WAIT_ANY) {
            return call.awaits.isEmpty() || call.awaits.stream().anyMatch(Operation::done);
        }
        while (call.done < call.awaits.size() && call.awaits.get(call.done).done()) {
            call.done++;
        }
        return call.done == call.awaits.size() && role != Role.WAIT_FOR_OTHERS;
    }

    /** Goes on as far as the logs reach, and reports any deadlock. */
    void search() {
        advance();
        if (ranks.stream().anyMatch(rank -> !rank.backlog.isEmpty() || !rank.open.isEmpty())) {
            guessPartners.run();
            do {
                advance();
                confirm();
            } while (findings.first() == null && untie());
        }
        confirm();
    }

    /** Lets calls pass that the replay is stuck in but the job was not, and tells whether there were any. */
    private boolean untie() {
        Knot exact = Knot.find(ranks, false);
        Knot knot = exact.calls().stream().anyMatch(call -> call.returned) ? exact : Knot.find(ranks, true);
        List<Call> returned =
                knot.calls().stream().filter(call -> call.returned).toList();
        if (returned.isEmpty()) {
            reportIfItLasts(exact, PATIENCE, false);
            reportIfItLasts(knot, PATIENCE_FOR_MEMORY, true);
            return false;
        }
        List<Call> cycle = knot.cycle();
        // Without buffering, a receive from any rank might have got another message, and the program gone another way.
        boolean racy = returned.stream()
                .flatMap(call -> call.awaits.stream())
                .anyMatch(operation -> operation instanceof Message message && message.wildcard);
        if (knot.equals(exact) && !racy) {
            if (suspicions.size() == MOST_SUSPICIONS) {
                suspicions.removeLast();
            }
            suspicions.add(new Suspicion(knot.describe(false), cycle, knot.links(), step));
        }
        List<Call> buffered = cycle.stream()
                .filter(call -> call.returned && call.awaits.stream().anyMatch(Replay::mayBeBuffered))
                .toList();
        (buffered.isEmpty() ? returned : buffered).forEach(call -> call.released = true);
        return true;
    }

    private static boolean mayBeBuffered(Operation operation) {
        return !operation.done() && !(operation instanceof Message message && !message.out);
    }

    private void reportIfItLasts(Knot knot, long patience, boolean withMemory) {
        Knot lasting =
                Knot.find(ranks, withMemory, rank -> knot.has(rank) && rank.stuckUntil - rank.stuckSince >= patience);
        if (!lasting.calls().isEmpty()) {
            findings.mistake("deadlock: these ranks wait for each other" + lasting.describe(true));
        }
    }

    private void confirm() {
        suspicions.removeIf(suspicion ->
                suspicion.calls.stream().anyMatch(call -> call.failed || ranks.get(call.rank).severalThreads));
        for (Suspicion suspicion : suspicions) {
            if (suspicion.links.stream().allMatch(operation -> joinedAfter(operation, suspicion.step))) {
                findings.mistake("a deadlock that only the library's buffering hides: with more data, or on another"
                        + " library, these ranks wait for each other" + suspicion.cycle);
            }
        }
    }

    private static boolean joinedAfter(Operation operation, long step) {
        return switch (operation) {
            case Meeting.Arrival arrival -> arrival.meeting.isFull();
            case Message message ->
                message.partner != null && (message.partner.reached == 0 || message.partner.reached > step);
        };
    }
}
