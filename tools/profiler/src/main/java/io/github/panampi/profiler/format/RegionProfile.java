package io.github.panampi.profiler.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * What happened in one region, without the regions inside it.
 *
 * @param path the names from the outermost region inwards; empty for all that is outside any
 * @param nanos the time spent here, in calls or not, summed over threads
 */
public record RegionProfile(
        List<String> path, long nanos, List<FunctionProfile> functions, List<Link> traffic, List<Line> lines) {
    /** Refuses what no job writes. */
    public RegionProfile {
        Require.present(path, functions, traffic, lines);
        Require.counts(nanos);
        path = List.copyOf(path);
        functions = List.copyOf(functions);
        traffic = List.copyOf(traffic);
        lines = List.copyOf(lines);
    }

    /** Adds regions up, under a path. */
    public static RegionProfile sum(List<String> path, List<RegionProfile> parts) {
        long nanos = 0;
        List<FunctionProfile> functions = new ArrayList<>();
        List<Link> traffic = new ArrayList<>();
        List<Line> lines = new ArrayList<>();
        for (RegionProfile part : parts) {
            nanos += part.nanos;
            functions.addAll(part.functions);
            traffic.addAll(part.traffic);
            lines.addAll(part.lines);
        }
        if (parts.size() == 1) {
            return new RegionProfile(path, nanos, functions, traffic, lines);
        }
        return new RegionProfile(
                path,
                nanos,
                merged(functions, FunctionProfile::name, FunctionProfile::plus),
                merged(traffic, link -> Link.key(link.from(), link.to()), Link::plus),
                merged(lines, line -> List.of(line.at(), line.function()), Line::plus));
    }

    private static <T> List<T> merged(List<T> items, Function<T, Object> key, BinaryOperator<T> plus) {
        Map<Object, T> sums = new LinkedHashMap<>();
        items.forEach(item -> sums.merge(key.apply(item), item, plus));
        return List.copyOf(sums.values());
    }

    /** Returns the time spent in calls. */
    public long nanosInCalls() {
        return functions.stream().mapToLong(FunctionProfile::nanos).sum();
    }
}
