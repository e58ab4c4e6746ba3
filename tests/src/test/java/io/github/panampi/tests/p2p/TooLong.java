package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Request;

/** A check for jobs of two ranks in which other code has started the library. */
public final class TooLong {
    private TooLong() {}

    /** Each rank sends the other a message that is too long, which must stop at the end of its buffer. */
    public static void messageStopsAtTheBuffersEnd(Mpi mpi) {
        int peer = 1 - mpi.world().rank();
        int half = OnARing.LARGE / 2;
        try (Scope scope = mpi.scope()) {
            Buf<int[]> whole = scope.allocate(Type.INT, OnARing.LARGE);
            Request sent = mpi.world().isend(Buf.of(OnARing.from(0, OnARing.LARGE)), peer, 0);
            OnARing.assertTruncates(() -> mpi.world().recv(whole.slice(0, half), peer, 0));
            sent.await();
            assertArrayEquals(new int[half], whole.slice(half, half).toArray());
        }
    }
}
