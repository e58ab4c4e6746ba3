package io.github.panampi.bench.suite;

import io.github.panampi.bench.harness.Measurement;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import java.io.Serializable;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The Java ranks of the benchmark {@code Shuffle}. {@code shuffle.py} makes the same rows, and is timed the same way. */
public final class ShuffledRows {
    private static final int MOST_WARM_UPS = 100;
    private static final int QUIET_WARM_UPS = 5;
    private static final int TURNS = 21;

    record Row(long key, String name, double amount) implements Serializable {}

    record Rows(List<Row> all) implements Serializable {}

    private final Comm world;
    private final List<Row> rows;
    private final List<Row> expected;

    private ShuffledRows(Comm world, int count) {
        this.world = world;
        rows = rowsOf(world.rank(), count);
        expected = IntStream.range(0, world.size())
                .boxed()
                .flatMap(rank -> rowsOf(rank, count).stream())
                .filter(row -> row.key % world.size() == world.rank())
                .toList();
    }

    /** Takes the number of rows on each rank. */
    public static void main(String[] args) {
        Mpi.run(mpi -> new ShuffledRows(mpi.world(), Integer.parseInt(args[0])).measure());
    }

    private static List<Row> rowsOf(int rank, int count) {
        return LongStream.range((long) rank * count, (rank + 1L) * count)
                .mapToObj(i -> new Row(i * 2_654_435_761L % 1_000_003, "customer-" + i, (double) i / 4))
                .toList();
    }

    private List<Row> shuffle() {
        int ranks = world.size();
        return world.shuffle(rows, Codec.of(Row.class), row -> (int) (row.key % ranks));
    }

    /** Sends one list to each rank, this one too, as mpi4py does. That is also the fastest way to use Java serialization. */
    private List<Row> allToAll(Codec<Rows> codec) {
        List<Rows> lists = new ArrayList<>();
        IntStream.range(0, world.size()).forEach(_ -> lists.add(new Rows(new ArrayList<>())));
        rows.forEach(row -> lists.get((int) (row.key % lists.size())).all.add(row));
        List<Row> mine = new ArrayList<>();
        world.allToAllObjects(lists, codec).forEach(list -> mine.addAll(list.all));
        return mine;
    }

    private void measure() {
        double first = time(this::shuffle);
        print("shuffle", median(this::shuffle));
        print("its first call", first);
        print("allToAllObjects", median(() -> allToAll(Codec.of(Rows.class))));
        print("serialization", median(() -> allToAll(Codec.serialized(Rows.class))));
    }

    /** Warms up until the JIT has nothing left to compile, as a {@code Comparison} does. */
    private double median(Supplier<List<Row>> way) {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        for (int i = 0, quiet = 0; i < MOST_WARM_UPS && quiet < QUIET_WARM_UPS; i++) {
            long compiling = jit.getTotalCompilationTime();
            time(way);
            // Ranks spin, so the compiler gets a core only while they sleep.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            quiet = world.allReduce(jit.getTotalCompilationTime() - compiling < 2, Op.AND) ? quiet + 1 : 0;
        }
        return Measurement.median(
                DoubleStream.generate(() -> time(way)).limit(TURNS).toArray());
    }

    /** Returns the nanoseconds of the slower rank. */
    private double time(Supplier<List<Row>> way) {
        world.barrier();
        long start = System.nanoTime();
        List<Row> mine = way.get();
        long nanos = world.allReduce(System.nanoTime() - start, Op.MAX);
        if (!mine.equals(expected)) {
            throw new IllegalStateException("The wrong rows have come");
        }
        return (double) nanos;
    }

    private void print(String rival, double nanos) {
        if (world.rank() == 0) {
            System.out.println("time of " + rival + ": " + Math.round(nanos));
        }
    }
}
