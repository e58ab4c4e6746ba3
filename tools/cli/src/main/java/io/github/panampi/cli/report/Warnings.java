package io.github.panampi.cli.report;

import static io.github.panampi.cli.report.Words.capitalized;
import static io.github.panampi.cli.report.Words.ranks;
import static io.github.panampi.cli.report.Words.time;

import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.StuckCall;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What a reader must know before trusting the numbers. */
final class Warnings {
    private static final int MOST_NAMED = 8;
    private static final long NOTABLE_DRIFT = 100_000;

    private Warnings() {}

    static List<String> of(Profile profile) {
        List<RankProfile> ranks = profile.ranks();
        List<String> warnings = new ArrayList<>();
        long unfinished = ranks.stream().filter(rank -> !rank.finished()).count();
        if (unfinished > 0 || ranks.size() < profile.size()) {
            String stopped = ranks.stream()
                    .filter(rank -> !rank.finished())
                    .limit(MOST_NAMED)
                    .map(rank -> Integer.toString(rank.rank()))
                    .collect(Collectors.joining(
                            ", ", " Stopped early: rank ", unfinished > MOST_NAMED ? " and others." : "."));
            warnings.add("The job did not end well: there is data from " + ranks.size() + " of " + profile.size()
                    + " ranks." + (unfinished > 0 ? stopped : ""));
        }
        warnings.addAll(stuck(ranks));
        List<String> callers = ranks.stream()
                .flatMap(rank -> rank.otherCallers().stream())
                .distinct()
                .sorted()
                .toList();
        if (!callers.isEmpty()) {
            warnings.add(
                    "Another library calls MPI or OpenSHMEM: " + Words.list(callers) + ". Its calls are not in this"
                            + " profile, and count as computing. A native tool sees them: attach one with --preload.");
        }
        long dropped = ranks.stream().mapToLong(RankProfile::droppedEvents).sum();
        if (dropped > 0) {
            warnings.add("The timeline had no room for " + dropped + " events; raise -Dpanampi.profile.events.");
        }
        long drift =
                ranks.stream().mapToLong(rank -> rank.samples().drift()).max().orElse(0);
        if (drift > NOTABLE_DRIFT) {
            warnings.add("The hosts' clocks drifted apart by " + time(drift)
                    + ". A wait that is shorter may count as transfer, or the other way round.");
        }
        return warnings;
    }

    private static List<String> stuck(List<RankProfile> ranks) {
        Map<String, Map<Integer, Long>> places = new LinkedHashMap<>();
        for (RankProfile rank : ranks) {
            for (StuckCall call : rank.stuck()) {
                places.computeIfAbsent(call.function() + " at " + Words.line(call.at()), _ -> new LinkedHashMap<>())
                        .merge(rank.rank(), call.nanos(), Math::max);
            }
        }
        return places.entrySet().stream()
                .limit(MOST_NAMED)
                .map(place -> {
                    Map<Integer, Long> times = place.getValue();
                    long longest = times.values().stream().reduce(0L, Math::max);
                    return capitalized(ranks(times.keySet())) + (times.size() == 1 ? " was" : " were") + " stopped in "
                            + place.getKey() + ", after " + (times.size() == 1 ? "" : "up to ") + time(longest)
                            + " there.";
                })
                .toList();
    }
}
