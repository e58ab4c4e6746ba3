package io.github.panampi.cli.report;

import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Line;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.RegionProfile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A part of a profile, such as a region with those inside it: its sum for each rank, and over all ranks. */
record View(SortedMap<Integer, RegionProfile> ranks, RegionProfile total) {
    /** The time in a region and in those inside it, over all ranks. */
    record RegionTime(List<String> path, long nanos, long nanosInCalls) {
        String label() {
            return String.join(" / ", path);
        }

        boolean contains(List<String> other) {
            return other.size() >= path.size() && other.subList(0, path.size()).equals(path);
        }
    }

    static View of(Profile profile, Predicate<List<String>> paths) {
        SortedMap<Integer, RegionProfile> ranks = new TreeMap<>();
        for (RankProfile rank : profile.ranks()) {
            List<RegionProfile> chosen = rank.regions().stream()
                    .filter(region -> paths.test(region.path()))
                    .toList();
            ranks.put(rank.rank(), RegionProfile.sum(List.of(), chosen));
        }
        return new View(ranks, RegionProfile.sum(List.of(), List.copyOf(ranks.values())));
    }

    /** Returns the named regions, the longest first. */
    static List<RegionTime> regions(Profile profile) {
        Map<List<String>, RegionTime> times = new HashMap<>();
        for (RankProfile rank : profile.ranks()) {
            for (RegionProfile region : rank.regions()) {
                for (int depth = 1; depth <= region.path().size(); depth++) {
                    List<String> path = region.path().subList(0, depth);
                    times.merge(
                            path,
                            new RegionTime(path, region.nanos(), region.nanosInCalls()),
                            (a, b) -> new RegionTime(path, a.nanos + b.nanos, a.nanosInCalls + b.nanosInCalls));
                }
            }
        }
        return times.values().stream()
                .sorted(Comparator.comparingLong(RegionTime::nanos).reversed().thenComparing(RegionTime::label))
                .toList();
    }

    /** Returns what a reader must know before trusting the numbers. */
    static List<String> warnings(Profile profile) {
        List<RankProfile> ranks = profile.ranks();
        long unfinished = ranks.stream().filter(rank -> !rank.finished()).count();
        long dropped = ranks.stream().mapToLong(RankProfile::droppedEvents).sum();
        List<String> warnings = new ArrayList<>();
        if (unfinished > 0 || ranks.size() < profile.size()) {
            String stopped = ranks.stream()
                    .filter(rank -> !rank.finished())
                    .limit(8)
                    .map(rank -> Integer.toString(rank.rank()))
                    .collect(Collectors.joining(", ", " Stopped early: rank ", unfinished > 8 ? " and others." : "."));
            warnings.add("The job did not end well: there is data from " + ranks.size() + " of " + profile.size()
                    + " ranks." + (unfinished > 0 ? stopped : ""));
        }
        if (dropped > 0) {
            warnings.add("The timeline had no room for " + dropped + " events; raise -Dpanampi.profile.events.");
        }
        return warnings;
    }

    static long nanosOutside(RegionProfile region) {
        return Math.max(0, region.nanos() - region.nanosInCalls());
    }

    /** Returns the rank that spent the longest outside the library, which the others tend to wait for. */
    int busiestRank() {
        return ranks.entrySet().stream()
                .max(Comparator.comparingLong(rank -> nanosOutside(rank.getValue())))
                .orElseThrow()
                .getKey();
    }

    /** Returns by what fraction the busiest rank's time outside the library exceeds the mean. */
    double imbalance() {
        var outside = ranks.values().stream().mapToLong(View::nanosOutside).summaryStatistics();
        return outside.getMax() == 0 ? 0 : outside.getMax() / outside.getAverage() - 1;
    }

    List<FunctionProfile> functions() {
        return total.functions().stream()
                .sorted(Comparator.comparingLong(FunctionProfile::nanos).reversed())
                .toList();
    }

    List<Line> costliestLines(int most) {
        return total.lines().stream()
                .sorted(Comparator.comparingLong(Line::nanos).reversed())
                .limit(most)
                .toList();
    }
}
