package io.github.panampi.tests.p2p;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.Status;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** Tests in which each rank sends to the next and receives from the one before, so they work on one rank too. */
abstract class OnARing {
    /** Too many ints for any library to send before the receive is posted. */
    static final int LARGE = 100_000;

    Comm world;
    int me;
    int next;
    int previous;

    @BeforeEach
    void findNeighbours(Comm comm) {
        world = comm;
        me = world.rank();
        next = (me + 1) % world.size();
        previous = (me + world.size() - 1) % world.size();
    }

    /** Returns ints that tell a rank and a position. */
    static int[] from(int rank, int count) {
        return IntStream.range(0, count).map(i -> 1_000_000 * (rank + 1) + i).toArray();
    }

    static Buf<int[]> ints(int... values) {
        return Buf.of(values);
    }

    Status pass(Buf<?> data, Buf<?> into) {
        Request sent = world.isend(data, next, 0);
        try {
            return world.recv(into, previous, 0);
        } finally {
            sent.await();
        }
    }

    static void assertTruncates(Executable receive) {
        assertEquals(
                ErrorClass.TRUNCATE, assertThrows(MpiException.class, receive).errorClass());
    }

    static void assertSays(Class<? extends Throwable> type, String text, Executable action) {
        String message = assertThrows(type, action).getMessage();
        assertTrue(message.contains(text), message);
    }
}
