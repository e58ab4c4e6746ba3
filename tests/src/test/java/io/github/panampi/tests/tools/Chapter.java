package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.BeforeEach;

/** What the chapters of {@link TransfersTest} share. They run on three ranks, and call C's interface where they must. */
abstract class Chapter {
    Comm world;
    Scope scope;
    int me;
    int next;
    int previous;

    @BeforeEach
    void begin(Comm comm, Scope memory) {
        world = comm;
        scope = memory;
        me = world.rank();
        next = (me + 1) % 3;
        previous = (me + 2) % 3;
        Ledger.take();
    }

    static void assertMoved(String... transfers) {
        assertThat(Ledger.take()).containsExactlyInAnyOrder(transfers);
    }

    static void ok(int code) {
        assertThat(code).isZero();
    }

    static Buf<int[]> ints(int count) {
        return Buf.of(new int[count]);
    }

    MemorySegment data() {
        return scope.allocate(512, Long.BYTES);
    }

    long cell() {
        return data().address();
    }
}
