package io.github.panampi.bench.harness;

import com.sun.management.ThreadMXBean;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A JMH benchmark in which several rivals take turns at the same work, a few milliseconds each.
 *
 * <p>On a shared machine the same program can be twice as slow in the next job, or the next second. Only rounds that ran
 * side by side can be compared. Extend this, optionally with a {@code @Param} field named {@code bytes}, and run it with
 * {@link Comparisons#run}.
 */
@State(org.openjdk.jmh.annotations.Scope.Thread)
public abstract class Comparison {
    private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(3);
    private static final int FEWEST_REPEATS = 3;
    private static final int MOST_WARM_UPS = 40;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** All ranks of the job. */
    protected final Comm world = Ranks.mpi().world();
    /** Holds the rivals' memory and handles until the comparison ends. */
    protected final Scope scope = Ranks.mpi().scope();

    private List<Rival> rivals = List.of();
    private int repeats = FEWEST_REPEATS;
    private int round;
    private long allocated;

    /** For subclasses. */
    protected Comparison() {}

    /** Returns the rivals, the baseline first, in the same order on every rank. */
    protected abstract List<Rival> rivals();

    /** Returns how many operations one repeat of the work counts as. */
    protected int operationsPerRepeat() {
        return 1;
    }

    /** Finds how many repeats fill a round, and runs rounds until the JIT has nothing left to compile. */
    @Setup(Level.Trial)
    public final void warmUp() {
        rivals = rivals();
        // Times are sorted by their place in a turn, which is known from the names.
        if (rivals.isEmpty() || rivals.stream().map(Rival::name).distinct().count() < rivals.size()) {
            throw new IllegalStateException("A comparison needs rivals with different names, not "
                    + rivals.stream().map(Rival::name).toList());
        }
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        int quiet = 0;
        for (int i = 0; i < MOST_WARM_UPS && quiet < 3; i++) {
            long compiling = jit.getTotalCompilationTime();
            long baseline = untimedRound();
            for (int other = 1; other < rivals.size(); other++) {
                untimedRound();
            }
            int previous = repeats;
            repeats = world.broadcast(Math.clamp(ROUND_NANOS * repeats / baseline, FEWEST_REPEATS, 1 << 24), 0);
            // Ranks spin, so the compiler gets a core only while they sleep.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            boolean settled = jit.getTotalCompilationTime() - compiling < 2 && repeats < 2 * previous;
            quiet = world.allReduce(settled, Op.AND) ? quiet + 1 : 0;
        }
    }

    private long untimedRound() {
        prepare();
        long start = System.nanoTime();
        round();
        long nanos = System.nanoTime() - start;
        finishRound();
        return Math.max(1, nanos);
    }

    /** Gives the next rival fresh data, and lines the ranks up. */
    @Setup(Level.Iteration)
    public final void prepare() {
        Rival.Payload payload = rival().payload();
        if (payload != null) {
            payload.prepare(round);
        }
        world.barrier();
    }

    /** Runs one round of one rival. */
    @Benchmark
    public final void round() {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        rival().work().accept(repeats);
        allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
    }

    /** Notes whose round that was, and checks its result. */
    @TearDown(Level.Iteration)
    public final void record() {
        Comparisons.note(rival().name(), (long) repeats * operationsPerRepeat(), world.allReduce(allocated, Op.MAX));
        finishRound();
    }

    private void finishRound() {
        world.barrier();
        Rival.Payload payload = rival().payload();
        if (payload != null) {
            payload.check(round, repeats);
        }
        round++;
    }

    /** Frees the rivals' memory. */
    @TearDown(Level.Trial)
    public final void close() {
        scope.close();
    }

    private Rival rival() {
        return rivals.get(round % rivals.size());
    }
}
