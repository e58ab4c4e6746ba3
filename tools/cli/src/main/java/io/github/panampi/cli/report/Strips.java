package io.github.panampi.cli.report;

import io.github.panampi.profiler.format.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Each rank's states over time, for the page's timeline.
 *
 * @param stretches for each: the rank, its start and end, an index into the places, and the late rank as in a hit, or {@link #OWN_WORK}
 * @param pauses for each: the rank, its start and its end
 */
record Strips(List<String> places, List<long[]> stretches, List<long[]> pauses) {
    static final int OWN_WORK = -3;

    private static final int MOST_PAUSES = 50_000;

    static Strips of(Profile profile, View whole) {
        long period = Analysis.period(profile);
        Set<String> own = whole.ownNames();
        Map<String, Integer> places = new LinkedHashMap<>();
        List<long[]> stretches = new ArrayList<>();
        Hit last = null;
        for (Hit hit :
                whole.hits().stream().sorted(Comparator.comparingInt(Hit::rank)).toList()) {
            // An instant stands for the period around it, as far as its call reaches.
            long start = Math.max(hit.call().start(), hit.instant() - period / 2);
            long end = Math.min(hit.call().end(), hit.instant() + period);
            if (last != null
                    && last.rank() == hit.rank()
                    && last.call().equals(hit.call())
                    && last.late() == hit.late()) {
                stretches.getLast()[2] = end;
            } else {
                String place =
                        hit.place().function() + " at " + Words.line(hit.place().at());
                int state = own.contains(hit.place().function()) ? OWN_WORK : Hit.NOBODY;
                int index = places.computeIfAbsent(place, _ -> places.size());
                stretches.add(new long[] {hit.rank(), start, end, index, hit.waiting() ? hit.late() : state});
            }
            last = hit;
        }
        List<long[]> pauses = profile.ranks().stream()
                .flatMap(rank -> rank.pauses().longest().stream()
                        .map(pause -> new long[] {rank.rank(), pause.start(), pause.end()}))
                .sorted(Comparator.comparingLong(pause -> pause[1] - pause[2]))
                .limit(MOST_PAUSES)
                .toList();
        return new Strips(List.copyOf(places.keySet()), stretches, pauses);
    }
}
