package io.github.panampi.cli.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;

import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Line;
import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RankProfile;
import io.github.panampi.profiler.format.RegionProfile;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A part of a profile, such as a region with those inside it: its sum for each rank, and over all ranks.
 *
 * @param sampled whether the profile can tell waiting from transfer
 * @param pauses each rank's, unless this is a region, since a pause stops all threads
 */
record View(
        SortedMap<Integer, RegionProfile> ranks,
        RegionProfile total,
        boolean sampled,
        List<Hit> hits,
        Map<Integer, Pauses> pauses) {
    /** The time in a region and in those inside it, over all ranks. */
    record RegionTime(List<String> path, long nanos, long nanosInCalls) {
        String label() {
            return String.join(" / ", path);
        }

        boolean contains(List<String> other) {
            return other.size() >= path.size() && other.subList(0, path.size()).equals(path);
        }
    }

    /**
     * The calls of one function from one line.
     *
     * @param calls their number, or 0 if the line was only sampled
     * @param late the rank that it waited for longest, or {@link Hit#NOBODY}
     */
    record LineTime(String at, String function, long calls, long nanos, long waiting, int late) {}

    /** Takes the hits of the whole job, even for a profile that has only some of its ranks. */
    static View of(Profile profile, List<Hit> hits, Predicate<List<String>> paths) {
        SortedMap<Integer, RegionProfile> ranks = new TreeMap<>();
        Map<Integer, Pauses> pauses = new HashMap<>();
        boolean sampled = Analysis.period(profile) > 0;
        for (RankProfile rank : profile.ranks()) {
            List<RegionProfile> chosen = rank.regions().stream()
                    .filter(region -> paths.test(region.path()))
                    .toList();
            ranks.put(rank.rank(), RegionProfile.sum(List.of(), chosen));
            if (sampled && paths.test(List.of())) {
                pauses.put(rank.rank(), rank.pauses());
            }
        }
        List<Hit> within = hits.stream()
                .filter(hit ->
                        ranks.containsKey(hit.rank()) && paths.test(hit.place().path()))
                .toList();
        return new View(ranks, RegionProfile.sum(List.of(), List.copyOf(ranks.values())), sampled, within, pauses);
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

    static long nanosOutside(RegionProfile region) {
        return Math.max(0, region.nanos() - region.nanosInCalls());
    }

    /** Returns the names of panampi's own work. */
    Set<String> ownNames() {
        return total.functions().stream()
                .filter(FunctionProfile::own)
                .map(FunctionProfile::name)
                .collect(Collectors.toSet());
    }

    /** Returns each rank's time in panampi's own work, less that for which it waited there. */
    Map<Integer, Long> ownWorkByRank() {
        Set<String> own = ownNames();
        Map<Integer, Long> waited = waiting(hit -> own.contains(hit.place().function()) ? hit.rank() : Hit.NOBODY);
        Map<Integer, Long> times = new HashMap<>();
        ranks.forEach((rank, did) -> {
            long nanos = did.functions().stream()
                    .filter(FunctionProfile::own)
                    .mapToLong(FunctionProfile::nanos)
                    .sum();
            times.put(rank, Math.max(0, nanos - waited.getOrDefault(rank, 0L)));
        });
        return times;
    }

    long ownWork() {
        return ownWorkByRank().values().stream().mapToLong(Long::longValue).sum();
    }

    /** Returns the time of waiting for other ranks, by some property of the hits. */
    <K> Map<K, Long> waiting(Function<Hit, K> key) {
        Map<K, Long> sums = new HashMap<>();
        hits.stream()
                .filter(Hit::waiting)
                .collect(groupingBy(key, summingDouble(Hit::nanos)))
                .forEach((each, nanos) -> sums.put(each, Math.round(nanos)));
        return sums;
    }

    long waiting() {
        return waiting(hits);
    }

    private static long waiting(List<Hit> hits) {
        return Math.round(
                hits.stream().filter(Hit::waiting).mapToDouble(Hit::nanos).sum());
    }

    long paused() {
        return pauses.values().stream().mapToLong(Pauses::nanos).sum();
    }

    /** Returns the time of the rank that ran longest. */
    long longest() {
        return ranks.values().stream().mapToLong(RegionProfile::nanos).max().orElse(0);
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

    /** Returns the lines, the costliest first. Where every call's line was recorded, its count and time are exact. */
    List<LineTime> lines() {
        Map<List<String>, List<Hit>> sampledLines = hits.stream()
                .collect(groupingBy(hit -> List.of(hit.place().at(), hit.place().function())));
        Map<List<String>, Line> lines = new HashMap<>();
        sampledLines.forEach((key, here) -> lines.put(
                key,
                new Line(
                        key.getFirst(),
                        key.getLast(),
                        0,
                        Math.round(here.stream().mapToDouble(Hit::nanos).sum()))));
        total.lines().forEach(line -> lines.put(List.of(line.at(), line.function()), line));
        return lines.entrySet().stream()
                .map(line -> lineTime(line.getValue(), sampledLines.getOrDefault(line.getKey(), List.of())))
                .sorted(Comparator.comparingLong(LineTime::nanos).reversed().thenComparing(LineTime::at))
                .toList();
    }

    private static LineTime lineTime(Line line, List<Hit> hits) {
        int late = hits.stream()
                .filter(Hit::waiting)
                .collect(groupingBy(Hit::late, summingDouble(Hit::nanos)))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(Hit.NOBODY);
        long waiting = Math.min(line.nanos(), waiting(hits));
        return new LineTime(line.at(), line.function(), line.calls(), line.nanos(), waiting, late);
    }
}
