package io.github.panampi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;

/** What the chapters of {@link BindingTest} share. The ranks form a ring. */
abstract class OnThreeRanks {
    static final Datatype INT = MPI.INT;
    static final Datatype OBJECT = MPI.OBJECT;

    final Intracomm world = MPI.COMM_WORLD;
    int me;
    int next;
    int previous;

    @BeforeEach
    void findRanks() {
        me = world.Rank();
        next = (me + 1) % 3;
        previous = (me + 2) % 3;
    }

    static int[] of(int... values) {
        return values;
    }

    /** Sends around the ring, and returns the status of the receive. */
    Status pass(Object out, int count, Datatype sent, Object in, int room, Datatype received) {
        return world.Sendrecv(out, 0, count, sent, next, 0, in, 0, room, received, previous, 0);
    }

    static void assertError(String text, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(MPIException.class).hasMessageContaining(text);
    }
}
