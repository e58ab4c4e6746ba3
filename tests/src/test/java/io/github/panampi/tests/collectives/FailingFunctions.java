package io.github.panampi.tests.collectives;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

abstract class FailingFunctions extends Chapter {
    private static final int POISON = -1000;

    private final RuntimeException boom = new ArithmeticException("boom");
    private boolean threwHere;
    private final Op picky = Op.ofInts((a, b) -> {
        if (a == POISON || b == POISON) {
            threwHere = true;
            throw boom;
        }
        return a + b;
    });

    @BeforeEach
    void needSomethingToCombine() {
        assumeTrue(ranks > 1);
    }

    /** Checks what a rank whose result is lost has seen. */
    private void assertLost(Throwable thrown) {
        if (threwHere) {
            assertThat(thrown).isSameAs(boom);
        } else {
            assertThat(thrown).isInstanceOf(MpiException.class).hasMessageContaining("function threw on rank");
        }
        threwHere = false;
    }

    /** Such arrays are pinned, and each rank combines a share of them. */
    @Test
    void aLongResultStaysAsItWasWhenAFunctionThrows() {
        int[] data = array(100_001, i -> me == 0 && i == 90_000 ? POISON : 1);
        int[] result = array(data.length, _ -> UNTOUCHED);

        assertLost(catchThrowable(() -> world.allReduce(Buf.of(data), Buf.of(result), picky)));
        assertThat(result).containsOnly(UNTOUCHED);
        assertLost(catchThrowable(() -> world.allReduceInPlace(Buf.of(data), picky)));
        assertThat(data).isEqualTo(array(data.length, i -> me == 0 && i == 90_000 ? POISON : 1));
        data[90_000] = 1;
        world.allReduceInPlace(Buf.of(data), picky);
        assertThat(data).containsOnly(ranks);
    }

    /** The shorter of these are combined by each rank itself, and the longer by the library. */
    @Test
    void aShortResultStaysAsItWasWhenAFunctionThrowsAndIsInRankOrderOtherwise() {
        for (int length : new int[] {1, 2, 3, 42, 43, 64, 65}) {
            int[] data = array(length, i -> me == 0 && i == length - 1 ? POISON : me + 1);
            int[] result = array(length, _ -> UNTOUCHED);

            assertLost(catchThrowable(() -> world.allReduce(Buf.of(data), Buf.of(result), picky)));
            assertThat(result).containsOnly(UNTOUCHED);
            data[length - 1] = me + 1;
            world.allReduce(Buf.of(data), Buf.of(result), Op.ofInts((left, _) -> left));
            assertThat(result).containsOnly(1);
            world.allReduceInPlace(Buf.of(data), Op.ofInts((_, right) -> right));
            assertThat(data).containsOnly(ranks);
        }
    }

    @Test
    void ranksThatDifferInAShortLengthGetNoResult() {
        Buf<int[]> data = Buf.of(new int[me == 0 ? 1 : 2]);

        assertThat(catchThrowable(() -> world.allReduceInPlace(data, picky))).hasMessageContaining("ranks differ");
    }

    @Way.Each
    void noRankTakesAResultThatDependsOnAFailure(Way way) {
        for (Op op : List.of(picky, picky.commutative())) {
            Buf<int[]> data = ints(way, array(5000, i -> me == 0 && i == 4000 ? POISON : 1));
            Buf<int[]> result = room(way, 5000);
            Throwable thrown = catchThrowable(() -> way.run(world, "allReduce", data, result, op));
            assertThat(world.allReduce(threwHere, Op.OR)).isTrue();
            assertLost(thrown);

            thrown = catchThrowable(() -> way.run(world, "reduce", data, result, op, last));
            if (me == last || threwHere) {
                assertLost(thrown);
            } else {
                assertThat(thrown).isNull();
            }
            assertThat(result.toArray()).containsOnly(UNTOUCHED);
        }
        assertThat(world.allReduce(1, picky)).isEqualTo(ranks);
    }

    @Way.Each
    void inAScanOnlyARankThatThrewOrDependsOnOneFails(Way way) {
        Buf<int[]> data = ints(way, me == last ? POISON : 1);
        Throwable thrown = catchThrowable(() -> way.run(world, "scanInPlace", data, picky));
        if (me == last || threwHere) {
            assertLost(thrown);
        } else {
            assertThat(thrown).isNull();
            assertThat(data.toArray()).containsExactly(me + 1);
        }
    }

    @Test
    void aPersistentReductionWorksAgainAfterAFailure() {
        assumePersistence();
        int[] value = {POISON};
        PersistentRequest request = scope.own(world.persistent().allReduceInPlace(Buf.of(value), picky));
        request.start();
        assertLost(catchThrowable(request::await));
        value[0] = 2;
        request.start();
        request.await();
        assertThat(value).containsExactly(2 * ranks);
    }

    @Test
    void anErrorSurfacesTooAndSparesTheOtherRequests() {
        int[] values = {1, 1};
        Op bottomless = Op.ofInts(FailingFunctions::recurse);
        Request failing = world.nonblocking().allReduceInPlace(Buf.of(values).slice(0, 1), bottomless);
        Request sound = world.nonblocking().allReduceInPlace(Buf.of(values).slice(1, 1), picky);
        Throwable thrown = catchThrowable(() -> Request.awaitAll(failing, sound));
        assertThat(thrown).isInstanceOfAny(StackOverflowError.class, MpiException.class);
        assertThat(world.allReduce(thrown instanceof StackOverflowError, Op.OR)).isTrue();
        sound.await();
        assertThat(values).containsExactly(1, ranks);
    }

    private static int recurse(int a, int b) {
        return a == 0 ? b : 1 + recurse(a, b + 1);
    }

    @Test
    void aFunctionThatCallsMpiIsStopped() {
        Throwable thrown = catchThrowable(() -> world.allReduce(1, Op.ofInts((a, _) -> world.allReduce(a, Op.SUM))));
        assertThat(thrown).isInstanceOfAny(IllegalStateException.class, MpiException.class);
        assertThat(world.allReduce(thrown.getMessage().contains("must not call MPI"), Op.OR))
                .isTrue();
    }

    @Test
    void aFunctionCannotKeepItsMemory() {
        List<MemorySegment> kept = new ArrayList<>();
        Op.ofMemory((_, right, _) -> kept.add(right)).combine(Buf.of(new int[1]), Buf.of(new int[1]));
        assertThatIllegalStateException().isThrownBy(() -> kept.getFirst().get(JAVA_INT, 0));
    }
}
