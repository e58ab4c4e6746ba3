package io.github.panampi.cli.report;

import static io.github.panampi.cli.report.Words.capitalized;
import static io.github.panampi.cli.report.Words.count;
import static io.github.panampi.cli.report.Words.ranks;
import static io.github.panampi.cli.report.Words.time;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;

import io.github.panampi.profiler.format.FunctionProfile;
import io.github.panampi.profiler.format.Pauses;
import io.github.panampi.profiler.format.Volume;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What cost a job most, in sentences. A sentence gives the mean time of the ranks that it names. */
final class Findings {
    private static final int SHOWN = 3;
    /** Less than this share of all ranks' time is not worth a sentence. */
    private static final double LEAST_SHARE = 0.005;
    /** A rank, line or function with less than this share of the costliest one's time is not named. */
    private static final double NAMED_SHARE = 0.34;
    /** A call that is so short and moves so little is all latency. */
    private static final long BRIEF_NANOS = 50_000;

    /** With no rank late, so is a longer one, as on Ethernet or with more ranks than cores. */
    private static final long SLOW_LATENCY_NANOS = 2_000_000;

    private static final long BRIEF_BYTES = 4096;
    private static final long MANY_CALLS = 1000;

    private final View view;
    private final List<Finding> found = new ArrayList<>();

    /** @param nanos its cost, summed over ranks */
    private record Finding(double nanos, String sentence) {}

    private enum Cause {
        OWN_WORK,
        BRIEF_CALLS,
        WAITING,
        TRANSFER
    }

    /** The ranks that bear most of the time of some hits, and their mean time. */
    private record Bearers(String who, double mean, double all) {
        /** Several threads of a rank at one instant count once. */
        static Bearers of(List<Hit> hits) {
            Map<List<Long>, Hit> once = new HashMap<>();
            hits.forEach(hit -> once.putIfAbsent(List.of((long) hit.rank(), hit.instant()), hit));
            return of(sums(List.copyOf(once.values()), Hit::rank));
        }

        static Bearers of(Map<Integer, Double> times) {
            List<Integer> named = chief(times);
            double mean = named.stream()
                            .mapToDouble(rank -> times.getOrDefault(rank, 0.0))
                            .sum()
                    / named.size();
            double all =
                    times.values().stream().mapToDouble(Double::doubleValue).sum();
            return new Bearers(capitalized(ranks(named)), mean, all);
        }
    }

    private Findings(View view) {
        this.view = view;
    }

    static List<String> of(View view) {
        Findings findings = new Findings(view);
        findings.find();
        // The total is summed over threads, and a finding is not.
        long last = view.hits().stream()
                .mapToLong(Hit::instant)
                .max()
                .orElse(Long.MAX_VALUE / view.ranks().size());
        long whole = Math.min(view.total().nanos(), last * view.ranks().size());
        return findings.found.stream()
                .filter(finding -> finding.nanos > LEAST_SHARE * (double) whole)
                .sorted(Comparator.comparingDouble(Finding::nanos).reversed().thenComparing(Finding::sentence))
                .limit(SHOWN)
                .map(Finding::sentence)
                .toList();
    }

    private void find() {
        Set<String> own = view.ownNames();
        Set<String> frequent = names(f -> f.calls() >= MANY_CALLS * view.ranks().size());
        Map<Cause, List<Hit>> byCause = view.hits().stream().collect(groupingBy(hit -> cause(hit, own, frequent)));
        byCause.forEach((cause, hits) -> {
            switch (cause) {
                case WAITING -> byLine(hits).forEach(this::waiting);
                case TRANSFER ->
                    byLine(hits).forEach(here -> spent(here, " in " + functions(here) + ", with no rank late"));
                case OWN_WORK ->
                    byLine(hits).forEach(here -> spent(here, " on panampi's own work: " + functions(here)));
                case BRIEF_CALLS -> briefCalls(hits);
            }
        });
        pauses();
    }

    private Set<String> names(Predicate<FunctionProfile> chosen) {
        return view.functions().stream()
                .filter(chosen)
                .map(FunctionProfile::name)
                .collect(Collectors.toSet());
    }

    private static Cause cause(Hit hit, Set<String> own, Set<String> frequent) {
        String function = hit.place().function();
        long bytes = hit.call().bytes();
        // A call without bytes may be the wait for a long send.
        long longest = hit.waiting() || own.contains(function) || bytes == 0 ? BRIEF_NANOS : SLOW_LATENCY_NANOS;
        boolean brief = hit.call().end() - hit.call().start() < longest && bytes <= BRIEF_BYTES;
        if (brief && frequent.contains(function)) {
            return Cause.BRIEF_CALLS;
        }
        if (hit.waiting()) {
            return Cause.WAITING;
        }
        return own.contains(function) ? Cause.OWN_WORK : Cause.TRANSFER;
    }

    private void waiting(List<Hit> hits) {
        List<Integer> late = chief(sums(hits, Hit::late));
        List<Hit> blamed =
                hits.stream().filter(hit -> late.contains(hit.late())).toList();
        Bearers bearers = Bearers.of(blamed);
        double paused = nanos(blamed.stream().filter(Hit::latePaused).toList()) / nanos(blamed);
        List<Integer> known = late.stream().filter(rank -> rank != Hit.SOMEBODY).toList();
        String whom = known.size() > 1 && bearers.who.equalsIgnoreCase(ranks(known)) ? "each other" : ranks(known);
        String sentence = bearers.who + " waited " + time(bearers.mean) + " at " + line(hits)
                + (known.isEmpty() ? ", until the job was stopped" : " for " + whom)
                + (paused > 0.05
                        ? ", which spent " + time(paused * bearers.mean) + " of that in collector pauses"
                        : "");
        found.add(new Finding(bearers.all, sentence + "."));
    }

    private void spent(List<Hit> hits, String how) {
        Bearers bearers = Bearers.of(hits);
        found.add(new Finding(
                bearers.all, bearers.who + " spent " + time(bearers.mean) + " at " + line(hits) + how + "."));
    }

    /** One call that starts a message and another that ends it are the same finding. */
    private void briefCalls(List<Hit> hits) {
        Set<String> names = hits.stream().map(hit -> hit.place().function()).collect(Collectors.toSet());
        List<FunctionProfile> functions =
                view.functions().stream().filter(f -> names.contains(f.name())).toList();
        Volume out = functions.stream().map(FunctionProfile::out).reduce(Volume.NONE, Volume::plus);
        Volume in = functions.stream().map(FunctionProfile::in).reduce(Volume.NONE, Volume::plus);
        Volume moved = out.messages() >= in.messages() ? out : in;
        long calls = functions.stream().mapToLong(FunctionProfile::calls).sum();
        long small = IntStream.range(0, Long.numberOfTrailingZeros(BRIEF_BYTES) + 2)
                .mapToLong(moved::count)
                .sum();
        String what = small >= MANY_CALLS ? count(small) + " small messages" : count(calls) + " short calls";
        Bearers bearers = Bearers.of(hits);
        found.add(new Finding(
                bearers.all,
                bearers.who + " spent " + time(bearers.mean) + " on " + what + ", in " + functions(hits) + " at "
                        + Words.list(top(hits, hit -> Words.line(hit.place().at()))) + "."));
    }

    private void pauses() {
        Map<Integer, Double> times = view.pauses().entrySet().stream()
                .filter(rank -> rank.getValue().nanos() > 0)
                .collect(Collectors.toMap(
                        Map.Entry::getKey, rank -> (double) rank.getValue().nanos()));
        if (!times.isEmpty()) {
            Bearers bearers = Bearers.of(times);
            long pauses = chief(times).stream()
                    .mapToLong(rank ->
                            view.pauses().getOrDefault(rank, Pauses.NONE).count())
                    .sum();
            found.add(new Finding(
                    bearers.all,
                    bearers.who + " stood still for " + time(bearers.mean) + " in " + count(pauses)
                            + (pauses == 1 ? " collector pause." : " collector pauses.")));
        }
    }

    private static List<List<Hit>> byLine(List<Hit> hits) {
        return List.copyOf(
                hits.stream().collect(groupingBy(hit -> hit.place().at())).values());
    }

    private static String line(List<Hit> hits) {
        return Words.line(hits.getFirst().place().at());
    }

    private static String functions(List<Hit> hits) {
        return Words.list(top(hits, hit -> hit.place().function()));
    }

    private static List<String> top(List<Hit> hits, Function<Hit, String> name) {
        return chief(sums(hits, name)).stream().limit(SHOWN).toList();
    }

    private static double nanos(List<Hit> hits) {
        return hits.stream().mapToDouble(Hit::nanos).sum();
    }

    private static <K> Map<K, Double> sums(List<Hit> hits, Function<Hit, K> key) {
        return hits.stream().collect(groupingBy(key, summingDouble(Hit::nanos)));
    }

    /** Returns the keys that are worth naming, the one with the most time first. */
    private static <K> List<K> chief(Map<K, Double> times) {
        double most =
                times.values().stream().mapToDouble(Double::doubleValue).max().orElse(0);
        return times.entrySet().stream()
                .filter(entry -> entry.getValue() >= NAMED_SHARE * most)
                .sorted(Map.Entry.<K, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
