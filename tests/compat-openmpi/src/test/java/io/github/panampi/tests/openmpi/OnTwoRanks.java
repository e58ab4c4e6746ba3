package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.IntBuffer;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;

/** What the chapters of {@link BindingTest} share. */
abstract class OnTwoRanks {
    static final Datatype INT = MPI.INT;

    final Intracomm world = MPI.COMM_WORLD;
    int me;
    int peer;

    interface Blocking {
        void run(Object out, Object in) throws MPIException;
    }

    interface Nonblocking {
        Request start(IntBuffer out, IntBuffer in) throws MPIException;
    }

    @BeforeEach
    void findRanks() throws MPIException {
        me = world.getRank();
        peer = 1 - me;
    }

    static int[] of(int... values) {
        return values;
    }

    static IntBuffer direct(int... values) {
        return MPI.newIntBuffer(values.length).put(0, values);
    }

    static int[] values(IntBuffer buffer) {
        return IntStream.range(0, buffer.capacity()).map(buffer::get).toArray();
    }

    static Info hint(String key, String value) throws MPIException {
        Info info = new Info();
        info.set(key, value);
        return info;
    }

    static boolean isOpenMpi() {
        return MPI.getLibVersion().startsWith("Open MPI");
    }

    int[] byRank(int[] first, int[] second) {
        return me == 0 ? first : second;
    }

    /** Runs both forms, on arrays, heap buffers and direct buffers. Rank 0 sends 1 to 4, and rank 1 ten times that. */
    void check(int[] before, int[] after, Blocking blocking, Nonblocking nonblocking) throws MPIException {
        int[] sent = mine();
        int[] array = before.clone();
        blocking.run(sent, array);
        assertThat(array).isEqualTo(after);

        array = before.clone();
        nonblocking.start(IntBuffer.wrap(sent), IntBuffer.wrap(array)).waitFor();
        assertThat(array).isEqualTo(after);

        IntBuffer buffer = direct(before);
        nonblocking.start(direct(sent), buffer).waitFor();
        assertThat(values(buffer)).isEqualTo(after);
    }

    int[] mine() {
        return byRank(of(1, 2, 3, 4), of(10, 20, 30, 40));
    }

    static void assertError(int errorClass, String text, ThrowingCallable call) {
        assertThatThrownBy(call).hasMessageContaining(text).isInstanceOfSatisfying(MPIException.class, e -> {
            assertThat(e.getErrorClass()).as("%s", e).isEqualTo(errorClass);
            assertThat(e.getErrorCode()).isEqualTo(errorClass);
        });
    }
}
