package io.github.panampi.tests.collectives;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.Mpi;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;

/** What the tests of collectives share. Values are made so that each shows where it came from. */
abstract class Chapter {
    static final int UNTOUCHED = -1;

    Mpi mpi;
    Comm world;
    Scope scope;
    int me;
    int ranks;
    int last;

    @BeforeEach
    void join(Mpi runtime, Scope testScope, TestInfo test) {
        mpi = runtime;
        world = runtime.world();
        scope = testScope;
        me = world.rank();
        ranks = world.size();
        last = ranks - 1;
        if (test.getDisplayName().contains("PERSISTENT")) {
            assumePersistence();
        }
    }

    void assumePersistence() {
        assumeTrue(mpi.supports(Feature.PERSISTENT_COLLECTIVES));
    }

    Buf<int[]> ints(Way way, int... values) {
        return way.hold(scope, Buf.of(values.clone()));
    }

    Buf<int[]> room(Way way, long count) {
        return ints(way, array((int) count, _ -> UNTOUCHED));
    }

    static int[] array(int length, IntUnaryOperator value) {
        return IntStream.range(0, length).map(value).toArray();
    }

    static int[] joined(int pieces, IntFunction<int[]> piece) {
        return IntStream.range(0, pieces)
                .flatMap(i -> IntStream.of(piece.apply(i)))
                .toArray();
    }

    static long[] counts(int pieces, IntToLongFunction count) {
        return IntStream.range(0, pieces).mapToLong(count).toArray();
    }

    /** Returns what one rank has for another. */
    static int[] message(int from, int to, int length) {
        return array(length, i -> 1000 * (from + 1) + 100 * to + i);
    }
}
