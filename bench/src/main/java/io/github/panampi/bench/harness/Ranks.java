package io.github.panampi.bench.harness;

import io.github.panampi.mpi.Mpi;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs JMH on every rank of a job.
 *
 * <p>JMH's usual modes call a benchmark until time is up, so ranks would make different numbers of calls and wait for
 * each other for ever. Here every iteration is a single shot: give it a batch size, or a loop of its own.
 */
public final class Ranks {
    private static final String NOWHERE = "/dev/null";

    private static @Nullable Mpi current;

    private Ranks() {}

    /** Returns the runtime, for benchmarks and their states. */
    public static Mpi mpi() {
        if (current == null) {
            throw new IllegalStateException("This benchmark needs ranks: start it with Ranks.run");
        }
        return current;
    }

    /**
     * Runs the benchmarks that the options select, in this JVM. Every rank calls it with the same options. If they name
     * a file for the results or the output, rank 0 writes its own there, and the file is whole when this returns.
     *
     * @return this rank's results, in nanoseconds per shot
     * @throws IllegalArgumentException if the options, or else a benchmark, name a mode other than single shots
     * @throws RunnerException if a benchmark throws
     */
    public static List<RunResult> run(Mpi mpi, ChainedOptionsBuilder options) throws RunnerException {
        Options given = options.build();
        Modes.requireSingleShots(given);
        System.setProperty("jmh.ignoreLock", "true");
        System.setProperty("jmh.executor", "CUSTOM");
        System.setProperty("jmh.executor.class", CallingThread.class.getName());
        current = mpi;
        ChainedOptionsBuilder own = new OptionsBuilder()
                .parent(given)
                .forks(0)
                .threads(1)
                .mode(Mode.SingleShotTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        // A format alone makes JMH write to a file of its own choice.
        boolean writes = given.getResult().hasValue()
                || given.getResultFormat().hasValue()
                || given.getOutput().hasValue();
        if (writes && mpi.world().rank() > 0) {
            own.result(NOWHERE).output(NOWHERE);
        }
        List<RunResult> results = List.copyOf(new Runner(own.build()).run());
        if (writes) {
            mpi.world().barrier();
        }
        return results;
    }
}
