package io.github.panampi.bench.harness;

import io.github.panampi.mpi.Mpi;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs a {@link Comparison}, and sorts JMH's times by rival. */
public final class Comparisons {
    private record Round(String rival, long operations, long allocated) {}

    /** What JMH does not know about each iteration that it timed. */
    private static final List<Round> ROUNDS = new ArrayList<>();

    private Comparisons() {}

    static void note(String rival, long operations, long allocated) {
        ROUNDS.add(new Round(rival, operations, allocated));
    }

    /**
     * Runs a comparison. Every rank calls it with the same arguments.
     *
     * @param bytes the value of its {@code bytes} parameter, or 0 if it has none
     * @param rounds how many rounds the rivals share between them
     * @return each rival's result on this rank, the baseline's first
     * @throws RunnerException if a rival throws, or moves wrong data
     */
    public static List<Measurement> run(Mpi mpi, Class<? extends Comparison> comparison, long bytes, int rounds)
            throws RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(comparison.getCanonicalName() + ".round"))
                .param("bytes", Long.toString(bytes))
                .warmupIterations(0)
                .measurementIterations(rounds);
        ROUNDS.clear();
        RunResult result = Ranks.run(mpi, options).getFirst();
        double[] nanos = result.getAggregatedResult().getIterationResults().stream()
                .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                .toArray();

        List<String> rivals = ROUNDS.stream().map(Round::rival).distinct().toList();
        int turn = rivals.size();
        int turns = rounds / turn;
        long operations = ROUNDS.getFirst().operations;
        double[] baseline = each(turns, i -> nanos[i * turn] / operations);
        List<Measurement> measurements = new ArrayList<>();
        for (String rival : rivals) {
            int place = rivals.indexOf(rival);
            double[] times = each(turns, i -> nanos[i * turn + place] / operations);
            double[] allocated = each(turns, i -> (double) ROUNDS.get(i * turn + place).allocated / operations);
            measurements.add(Measurement.of(
                    comparison.getSimpleName(), bytes, rival, times, baseline, Measurement.median(allocated)));
        }
        return measurements;
    }

    private static double[] each(int turns, IntToDoubleFunction value) {
        return IntStream.range(0, turns).mapToDouble(value).toArray();
    }
}
