package io.github.panampi.checker.analysis;

import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Reads the logs side by side, and skips the rounds of a loop that only repeat an earlier one.
 *
 * <p>Each rank's log is read just as far as another rank waits for it. That leads from one cut through the job to the next,
 * at which no call waits. If nothing is under way at two cuts, and all logs go on just as they did between those, the
 * analysis would only do the same again. Any order of reading gives the same verdict, so this one only saves time.
 */
final class Lockstep {
    /** The mark moves on after twice as many cuts each time, which finds a loop of any length up to this. */
    private static final int MOST_CUTS = 1 << 10;

    /** After so many repetitions the loop counts as found, and the search begins anew. Fewer may be part of a longer one. */
    private static final int MANY = 8;

    private final Rank[] ranks;
    private final Replay replay;
    private final BooleanSupplier nothingUnderWay;
    private final int[] stretches;

    Lockstep(List<Rank> ranks, Replay replay, BooleanSupplier nothingUnderWay) {
        this.ranks = ranks.toArray(new Rank[0]);
        this.replay = replay;
        this.nothingUnderWay = nothingUnderWay;
        stretches = new int[ranks.size()];
    }

    /** Reads until some rank waits for a log that has not come, or all have ended. */
    void read() {
        for (Rank rank : ranks) {
            finishCall(rank);
        }
        boolean marked = false;
        int cuts = 0;
        int span = 1;
        while (reachCut()) {
            if (marked && skipRepetitions() >= MANY) {
                span = 1;
            }
            if (++cuts >= span) {
                cuts = 0;
                span = Math.min(2 * span, MOST_CUTS);
                marked = nothingUnderWay.getAsBoolean();
                for (Rank rank : ranks) {
                    rank.log.mark();
                }
            }
            boolean more = false;
            for (Rank rank : ranks) {
                more |= readCall(rank);
            }
            if (!more) {
                return;
            }
        }
    }

    private static boolean readCall(Rank rank) {
        int before = rank.log.unread();
        while (rank.open.isEmpty() && rank.log.unread() > 0) {
            rank.log.read();
        }
        finishCall(rank);
        return rank.log.unread() < before;
    }

    private static void finishCall(Rank rank) {
        while (!rank.open.isEmpty() && rank.log.unread() > 0) {
            rank.log.read();
        }
    }

    /** Reads until no call waits in the replay, and tells whether the logs reach that far. */
    private boolean reachCut() {
        for (boolean read = true; read; ) {
            read = false;
            for (Rank rank : ranks) {
                while (waits(rank)) {
                    Rank needed = needed(rank);
                    if (waits(rank) && !readCall(needed)) {
                        return false;
                    }
                    read = true;
                }
            }
        }
        return true;
    }

    private boolean waits(Rank rank) {
        replay.advance(rank);
        return !rank.backlog.isEmpty();
    }

    /**
     * Follows a chain of waiting ranks to its end. In a cycle, any may have a later call that completes a receive, but one
     * that is still in a call comes first: a sender would wait for it to the end of its own log.
     */
    private Rank needed(Rank waiting) {
        Rank rank = waiting;
        Rank inCall = null;
        for (int hops = 0; hops < ranks.length && waits(rank); hops++) {
            inCall = rank.open.isEmpty() ? inCall : rank;
            int awaited = rank.backlog.element().awaitedRank();
            rank = awaited < 0 ? rank : ranks[awaited];
        }
        return inCall != null && waits(rank) ? inCall : rank;
    }

    /** Returns how many it has skipped. It looks twice as far each time, since any one log may end them. */
    private int skipRepetitions() {
        for (int i = 0; i < ranks.length; i++) {
            stretches[i] = ranks[i].log.stretch();
        }
        if (repetitions(1) == 0 || !nothingUnderWay.getAsBoolean()) {
            return 0;
        }
        int skipped = 0;
        for (int times = 1; times > 0; times = repetitions(skipped)) {
            for (int i = 0; i < ranks.length; i++) {
                ranks[i].log.skip(times * stretches[i]);
            }
            skipped += times;
        }
        return skipped;
    }

    private int repetitions(int most) {
        int times = most;
        for (int i = 0; i < ranks.length && times > 0; i++) {
            times = stretches[i] < 0 ? 0 : ranks[i].log.repetitions(stretches[i], times);
        }
        return times;
    }
}
