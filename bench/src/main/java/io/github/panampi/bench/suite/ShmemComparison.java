package io.github.panampi.bench.suite;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.github.panampi.bench.harness.Comparison;
import io.github.panampi.bench.harness.Rival;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.ShmemOptions;
import io.github.panampi.shmem.SymLongs;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** PE 0 works on one long of PE 1, which waits inside the library. */
public abstract class ShmemComparison extends Comparison {
    static final int TARGET = 1;
    private static final int WARM_UPS = 2000;

    private static @Nullable Shmem current;

    private final Shmem shmem = Objects.requireNonNull(current, "OpenSHMEM is not open");
    private final MemorySegment result = scope.allocate(JAVA_LONG);
    final SymLongs cell = scope.own(shmem.longs(1));

    ShmemComparison() {}

    static Shmem open(boolean sameHost) {
        current = Shmem.open(ShmemOptions.defaults().sameHost(sameHost));
        if (current.usesSameHostPath() != sameHost) {
            throw new IllegalStateException("A tool or a property has changed the path that is to be measured");
        }
        return current;
    }

    /** Returns the name of the loop in {@code shmem.c}. */
    abstract String baseline();

    /** Runs the same loop on the typed API, and returns the sum of what it read. */
    abstract long typed(int repeats);

    /** Tells whether a loop that found {@code first} in the cell has read and left the right values. */
    abstract boolean isRight(long first, long repeats, long sum, long last);

    @Override
    protected final List<Rival> rivals() {
        // A slow baseline makes the rounds too short to get the typed loop compiled.
        for (int i = 0; i < WARM_UPS && shmem.myPe() != TARGET; i++) {
            typed(WARM_UPS);
        }
        return List.of(
                rival("C", C.loop(baseline(), cell.local().segment(), result, TARGET)),
                rival(
                        shmem.usesSameHostPath() ? "same host" : "library",
                        repeats -> result.set(JAVA_LONG, 0, typed(repeats))));
    }

    private Rival rival(String name, IntConsumer work) {
        boolean working = shmem.myPe() != TARGET;
        return new Rival(name, working ? work : _ -> {}, new Rival.Payload() {
            @Override
            public void prepare(int round) {
                if (working) {
                    cell.set(0, -1L - round, TARGET);
                    shmem.quiet();
                }
            }

            @Override
            public void check(int round, int repeats) {
                shmem.quiet();
                if (working && !isRight(-1L - round, repeats, result.get(JAVA_LONG, 0), cell.fetch(0, TARGET))) {
                    throw new IllegalStateException(name + " moved wrong data in round " + round);
                }
            }
        });
    }
}
