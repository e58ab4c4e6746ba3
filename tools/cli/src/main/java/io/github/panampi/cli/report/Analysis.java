package io.github.panampi.cli.report;

import static io.github.panampi.cli.report.Hit.NOBODY;

import io.github.panampi.profiler.format.Place.Awaits;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds who waited for whom. At each sampled instant the state of the whole job is known, and a rank in a call is waiting if
 * another has yet to do its part. If that one is waiting too, the blame passes on to the end of the chain.
 */
final class Analysis {
    /** Far more than the instants of all threads of the largest job. */
    private static final int MOST_HITS = 10_000_000;

    private final Map<Integer, Track> tracks = new TreeMap<>();
    private final Balances balances = new Balances();
    private final List<Hit> hits = new ArrayList<>();

    private Analysis() {}

    /** Returns the time between the instants that all ranks have sampled, or 0 if the profile has no samples. */
    static long period(Profile profile) {
        return profile.ranks().stream()
                .mapToLong(rank -> rank.samples().period())
                .max()
                .orElse(0);
    }

    static List<Hit> of(Profile profile) {
        Analysis analysis = new Analysis();
        long period = period(profile);
        if (period > 0) {
            analysis.run(profile, period);
        }
        return analysis.hits;
    }

    private void run(Profile profile, long period) {
        for (RankProfile rank : profile.ranks()) {
            tracks.put(rank.rank(), new Track(rank, period));
            rank.samples().intervals().forEach(interval -> balances.enrol(rank.rank(), interval));
        }
        long end = tracks.values().stream().mapToLong(Track::lastEnd).max().orElse(0);
        for (long number = 0; number < Math.ceilDiv(end, period); number++) {
            long instant = number * period;
            tracks.values().forEach(track -> track.advance(instant, balances));
            judge(instant);
            if (hits.size() > MOST_HITS) {
                throw new ReportException("The profile is damaged: it has more samples than any job takes");
            }
        }
    }

    private void judge(long instant) {
        record Verdict(Track track, Sample call, int awaited) {}
        List<Verdict> verdicts = new ArrayList<>();
        Map<Integer, Integer> waitsFor = new HashMap<>();
        for (Track track : tracks.values()) {
            for (Sample call : track.calls()) {
                int awaited = awaited(track, call);
                verdicts.add(new Verdict(track, call, awaited));
                if (awaited != NOBODY) {
                    waitsFor.put(track.rank, awaited);
                }
            }
        }
        for (Verdict verdict : verdicts) {
            Track track = verdict.track;
            Sample call = verdict.call;
            int late = endOfChain(verdict.awaited, waitsFor);
            Track cause = tracks.get(late);
            boolean paused = cause != null && cause.paused();
            hits.add(new Hit(track.rank, instant, track.place(call), call, track.weight(call), late, paused));
        }
    }

    /** In a deadlock the chain has no end, and each rank is told whom it waits for directly. */
    private static int endOfChain(int first, Map<Integer, Integer> waitsFor) {
        Set<Integer> seen = new HashSet<>();
        int rank = first;
        while (waitsFor.containsKey(rank)) {
            if (!seen.add(rank)) {
                return first;
            }
            rank = Objects.requireNonNull(waitsFor.get(rank));
        }
        return rank;
    }

    /** Returns the rank that a call waits for directly. */
    private int awaited(Track track, Sample call) {
        int sender = slowest(track, balances.yetToSend(track.rank, call.received()), Track.NEVER);
        if (sender != NOBODY) {
            return sender;
        }
        // An exchange may go on after its own message has been taken.
        IntStream receivers = balances.yetToReceive(track.rank).filter(rank -> rank == call.receiver());
        IntStream others = call.group() == 0 ? IntStream.empty() : balances.yetToEnter(track.rank, call.group());
        switch (track.place(call).awaits()) {
            case NAMED -> {}
            case PENDING -> {
                receivers = balances.yetToReceive(track.rank);
                others = balances.yetToEnter(track.rank);
            }
            case ANYONE, LATER ->
                others = tracks.values().stream().filter(Track::computing).mapToInt(other -> other.rank);
        }
        IntStream absent = receivers.filter(rank -> {
            Track receiver = tracks.get(rank);
            return receiver != null && !receiver.receivesFrom(track.rank);
        });
        long deadline = track.place(call).awaits() == Awaits.LATER ? Track.NEVER : track.satisfied(call);
        int late = slowest(track, IntStream.concat(absent, others), deadline);
        return late == NOBODY && track.satisfied(call) == Track.NEVER ? Hit.SOMEBODY : late;
    }

    /** Of some ranks, returns the last to act. One that acts only after the deadline cannot have held the call up. */
    private int slowest(Track waiting, IntStream ranks, long deadline) {
        return ranks.filter(rank -> rank != waiting.rank && tracks.containsKey(rank))
                .mapToObj(rank -> Objects.requireNonNull(tracks.get(rank)))
                .filter(track -> track.next() <= deadline)
                .max(Comparator.comparingLong(Track::next))
                .map(track -> track.rank)
                .orElse(NOBODY);
    }
}
