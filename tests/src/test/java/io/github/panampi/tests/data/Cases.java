package io.github.panampi.tests.data;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Status;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** What the chapters share: the ranks as a ring, and a few values. */
abstract class Cases {
    record Point(float x, short tag) {}

    /** 1 + 8 + 6 + 1 bytes of data in 32. */
    record Particle(byte kind, double mass, Point place, boolean alive) {}

    Comm world;
    Scope scope;
    int me;
    int ranks;
    int next;
    int previous;

    @BeforeEach
    void join(Comm world, Scope scope) {
        this.world = world;
        this.scope = scope;
        me = world.rank();
        ranks = world.size();
        next = (me + 1) % ranks;
        previous = (me + ranks - 1) % ranks;
    }

    /** Sends to the next rank, and receives from the previous one. */
    Status pass(Buf<?> data, Buf<?> into) {
        return world.sendRecv(data, next, 0, into, previous, 0);
    }

    static Particle particle(int number) {
        return new Particle((byte) number, number + 0.5, new Point(-number, (short) (number * 3)), number % 2 == 0);
    }

    static int[] counting(int from, int count) {
        return IntStream.range(from, from + count).toArray();
    }

    Buf<int[]> inScope(int... values) {
        Buf<int[]> buf = scope.allocate(Type.INT, values.length);
        buf.copyFrom(values);
        return buf;
    }

    static <T extends Throwable> T fails(Class<T> kind, String part, Executable action) {
        T thrown = assertThrows(kind, action);
        assertTrue(thrown.getMessage().contains(part), thrown.getMessage());
        return thrown;
    }
}
