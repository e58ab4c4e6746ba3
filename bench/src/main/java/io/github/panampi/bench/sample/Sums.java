package io.github.panampi.bench.sample;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Comparisons;
import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.bench.report.Table;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Param;

/**
 * Is one all-reduce faster than a reduce and a broadcast? It runs on any number of ranks:
 *
 * <pre>{@code
 * scripts/panampi run -n 2 -J--sun-misc-unsafe-memory-access=allow \
 *     -cp 'bench/target/panampi-bench.jar:bench/target/lib/*' io.github.panampi.bench.sample.Sums
 * }</pre>
 *
 * <p>A benchmark of your own needs {@code panampi-bench}, and {@code jmh-generator-annprocess} as an annotation processor.
 */
public class Sums extends Comparison implements Rival.Payload {
    /** The size of each rank's data. */
    @Param("8")
    public int bytes;

    private long[] own = {};
    private long[] sums = {};

    /** For JMH. */
    public Sums() {}

    /** Compares them on 8 KiB, in 40 rounds, and prints rank 0's times. */
    public static void main(String[] args) {
        Mpi.run(mpi -> {
            List<Measurement> results = Comparisons.run(mpi, Sums.class, 8192, 40);
            if (mpi.world().rank() == 0) {
                System.out.print(Table.header() + Table.rows("", results));
            }
        });
    }

    @Override
    protected List<Rival> rivals() {
        own = new long[bytes / Long.BYTES];
        sums = new long[own.length];
        return List.of(new Rival("one call", this::inOneCall, this), new Rival("two calls", this::inTwoCalls, this));
    }

    private void inOneCall(int repeats) {
        Buf<long[]> data = Buf.of(own);
        Buf<long[]> result = Buf.of(sums);
        for (int i = 0; i < repeats; i++) {
            world.allReduce(data, result, Op.SUM);
        }
    }

    private void inTwoCalls(int repeats) {
        Buf<long[]> data = Buf.of(own);
        Buf<long[]> result = Buf.of(sums);
        for (int i = 0; i < repeats; i++) {
            world.reduce(data, result, Op.SUM, 0);
            world.broadcast(result, 0);
        }
    }

    @Override
    public void prepare(int round) {
        Arrays.fill(own, round + 1);
    }

    @Override
    public void check(int round, int repeats) {
        long expected = (round + 1L) * world.size();
        if (Arrays.stream(sums).anyMatch(sum -> sum != expected)) {
            throw new IllegalStateException("Rank " + world.rank() + " has a sum other than " + expected);
        }
    }
}
