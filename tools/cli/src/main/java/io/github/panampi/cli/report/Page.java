package io.github.panampi.cli.report;

import com.google.gson.Gson;
import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Link;
import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.profiler.format.Profile;
import io.github.panampi.profiler.format.RegionProfile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The report as one HTML file. The profile goes in as JSON, and the script sets every name as text. */
final class Page {
    private static final int MOST_REGIONS = 40;
    private static final int MOST_LINES = 30;
    /** Past this many pairs in a view, neighbouring ranks are summed in blocks, so that the file stays small. */
    private static final int MOST_PAIRS = 70_000;

    private Page() {}

    record Data(
            String program,
            String library,
            String started,
            int size,
            boolean sampled,
            List<String> warnings,
            List<Tab> views,
            Strips strips,
            TimelineReader.Events events) {}

    /**
     * One view, for the script.
     *
     * @param ranks for each rank: its number, its time, and its times in calls, waiting, in panampi's own work and in pauses
     * @param traffic for each pair of blocks: the first ranks of both, the messages, and the bytes
     */
    record Tab(
            String name,
            List<String> findings,
            double imbalance,
            int busiest,
            List<long[]> ranks,
            List<Row> functions,
            int block,
            List<long[]> traffic,
            List<View.LineTime> lines) {}

    /** @param ranks for each rank that has the function: its number, calls, time, least, most, bytes out and in */
    record Row(FunctionProfile total, long waiting, List<long[]> ranks) {}

    static String of(Profile profile, List<Hit> hits, TimelineReader.Events events) throws IOException {
        View whole = View.of(profile, hits, _ -> true);
        List<Tab> tabs = new ArrayList<>(List.of(tab("Whole run", whole)));
        List<View.RegionTime> regions = View.regions(profile);
        regions.stream()
                .limit(MOST_REGIONS)
                .forEach(region -> tabs.add(tab(region.label(), View.of(profile, hits, region::contains))));
        List<String> warnings = new ArrayList<>(Warnings.of(profile));
        warnings.addAll(events.warnings());
        if (regions.size() > MOST_REGIONS) {
            warnings.add("This page has the " + MOST_REGIONS + " longest of " + regions.size()
                    + " regions. 'panampi report --region NAME' shows any.");
        }
        // Gson escapes <, > and &, so no name can end the script element.
        String data = new Gson()
                .toJson(new Data(
                        profile.program(),
                        profile.library(),
                        profile.started(),
                        profile.size(),
                        whole.sampled(),
                        warnings,
                        tabs,
                        Strips.of(profile, whole),
                        events));
        return resource("page.html")
                .replace("/*STYLE*/", resource("page.css"))
                .replace("/*SCRIPT*/", resource("page.js") + resource("timeline.js") + resource("start.js"))
                .replace("/*DATA*/", data);
    }

    private static Tab tab(String name, View view) {
        List<long[]> ranks = new ArrayList<>();
        Map<String, List<long[]>> byFunction = new HashMap<>();
        Map<Integer, Long> ownWork = view.ownWorkByRank();
        Map<Integer, Long> waitingByRank = view.waiting(Hit::rank);
        Map<String, Long> waitingByFunction = view.waiting(hit -> hit.place().function());
        view.ranks().forEach((rank, did) -> {
            ranks.add(new long[] {
                rank,
                did.nanos(),
                did.nanosInCalls(),
                waitingByRank.getOrDefault(rank, 0L),
                ownWork.getOrDefault(rank, 0L),
                view.pauses().getOrDefault(rank, Pauses.NONE).nanos()
            });
            for (FunctionProfile f : did.functions()) {
                long[] row = {
                    rank,
                    f.calls(),
                    f.nanos(),
                    f.leastNanos(),
                    f.mostNanos(),
                    f.out().bytes(),
                    f.in().bytes()
                };
                byFunction.computeIfAbsent(f.name(), _ -> new ArrayList<>()).add(row);
            }
        });
        List<Row> functions = view.functions().stream()
                .map(total -> new Row(
                        total,
                        waitingByFunction.getOrDefault(total.name(), 0L),
                        byFunction.getOrDefault(total.name(), List.of())))
                .toList();
        int block = 1;
        RegionProfile total = view.total();
        List<long[]> traffic = inBlocks(total.traffic(), block);
        while (traffic.size() > MOST_PAIRS) {
            block *= 2;
            traffic = inBlocks(total.traffic(), block);
        }
        return new Tab(
                name,
                Findings.of(view),
                view.imbalance(),
                view.busiestRank(),
                ranks,
                functions,
                block,
                traffic,
                view.lines().stream().limit(MOST_LINES).toList());
    }

    private static List<long[]> inBlocks(List<Link> links, int block) {
        Map<Long, long[]> sums = new HashMap<>();
        for (Link link : links) {
            int from = link.from() / block * block;
            int to = link.to() / block * block;
            long[] sum = sums.computeIfAbsent(Link.key(from, to), _ -> new long[] {from, to, 0, 0});
            sum[2] += link.messages();
            sum[3] += link.bytes();
        }
        return List.copyOf(sums.values());
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
