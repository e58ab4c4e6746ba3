package io.github.panampi.tests.junit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.ThreadLevel;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The extension as a user meets it, on every library. {@link ExtensionTest} shows that such tests can fail. */
@OnRanks(value = 2, threads = ThreadLevel.SERIALIZED)
class OnRanksTest {
    private static int starts;
    private static Scope previous;

    private Scope fromBeforeEach;

    @BeforeAll
    static void countStarts() {
        starts++;
    }

    @BeforeEach
    void remember(Scope scope) {
        fromBeforeEach = scope;
    }

    @Test
    void theRuntimeIsOpenAtTheThreadLevelAskedFor(Mpi mpi, Comm world) {
        assertThat(mpi.threadLevel()).isEqualTo(ThreadLevel.SERIALIZED);
        assertThat(world.allReduce(1L, Op.SUM)).isEqualTo(2);
    }

    @RepeatedTest(2)
    void eachTestHasItsOwnScopeWhichClosesAfterIt(Scope scope) {
        assertThat(scope).isSameAs(fromBeforeEach);
        assertThat(previous == null || !previous.scope().isAlive()).isTrue();
        previous = scope;
    }

    @Nested
    class Inner {
        @ParameterizedTest
        @ValueSource(longs = {3, 5})
        void nestedTestsShareTheJobAndItsOneStart(long value, Comm world) {
            assertThat(world.allReduce(value, Op.SUM)).isEqualTo(2 * value);
            assertThat(starts).isOne();
        }
    }
}
