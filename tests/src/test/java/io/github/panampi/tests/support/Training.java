package io.github.panampi.tests.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymLongs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Does a little of what most ranks do, for {@link AotCache} to record. */
@OnRanks(1)
class Training {
    private Comm world;

    @BeforeEach
    void join(Comm comm) {
        world = comm;
    }

    @Test
    void aMessageArrives(Scope scope) {
        Buf<int[]> received = scope.allocate(Type.INT, 2);
        Request send = world.isend(Buf.of(new int[] {1, 2}), 0, 0);
        assertEquals(2, world.recv(received, 0, 0).count(Type.INT));
        send.await();
        assertThat(received.toArray()).containsExactly(1, 2);
    }

    @Test
    void mistakesAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> world.send(Buf.of(new int[1]), 7, 0));
        Comm closed = world.dup();
        closed.close();
        assertThatThrownBy(closed::barrier).hasMessageContaining("is closed");
    }

    @Nested
    class Inner {
        @ParameterizedTest
        @ValueSource(longs = {3, 5})
        void oneRanksSumIsItsValue(long value) {
            world.barrier();
            assertThat(world.allReduce(value, Op.SUM)).isEqualTo(value);
        }
    }

    static class WithShmem extends Training {
        @Test
        void aCounterCounts(Shmem shmem) {
            SymLongs counter = shmem.longs(1);
            counter.fetchAdd(0, 1L, 0);
            shmem.barrierAll();
            assertThat(counter.get(0, 0)).isOne();
        }
    }
}
