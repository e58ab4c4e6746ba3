package io.github.panampi.tests.safety;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.lifecycle.Resource.Release;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Mistakes that would be a signal or a hang in C are exceptions, and the job goes on. */
public abstract class MisuseCases {
    @Nested
    class InFlight extends InFlightCases {}

    @Test
    void aReadOnlyBufferCannotReceive(Comm world, Scope scope) {
        List<Buf<byte[]>> buffers = List.of(
                Buf.of(ByteBuffer.allocate(8).asReadOnlyBuffer()),
                Buf.of(ByteBuffer.allocateDirect(8).asReadOnlyBuffer()),
                Buf.bytes(scope.allocate(8).asReadOnly()));
        for (Buf<byte[]> buffer : buffers) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.recv(buffer, 0, 0))
                    .withMessageContaining("read-only");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.irecv(buffer, 0, 0))
                    .withMessageContaining("read-only");
        }
    }

    @Test
    void aSegmentConfinedToAnotherThreadIsRefused(Comm world) throws Exception {
        try (Arena arena = Arena.ofConfined()) {
            Buf<byte[]> buffer = Buf.bytes(arena.allocate(8));
            FutureTask<?> other = new FutureTask<>(() -> {
                assertThatThrownBy(() -> world.send(buffer, 0, 0)).isInstanceOf(WrongThreadException.class);
                assertThatThrownBy(() -> world.recv(buffer, 0, 0)).isInstanceOf(WrongThreadException.class);
                return assertThatThrownBy(() -> world.irecv(buffer, 0, 0)).isInstanceOf(WrongThreadException.class);
            });
            new Thread(other).start();
            other.get();
        }
    }

    @Test
    void overlappingSendAndReceiveBuffersAreRefused(Comm world, Scope scope) {
        for (Buf<long[]> all : List.of(Buf.of(new long[6]), scope.allocate(Type.LONG, 6))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.sendRecv(all.slice(0, 4), 0, 0, all.slice(2, 4), 0, 0))
                    .withMessageContaining("overlap");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> world.allReduce(all.slice(0, 4), all.slice(2, 4), Op.SUM))
                    .withMessageContaining("overlap");
        }
    }

    @Test
    void aClosedScopeAndItsMemoryAreRefused(Mpi mpi, Comm world) {
        Scope scope = mpi.scope();
        Buf<long[]> buffer = scope.allocate(Type.LONG, 1);
        scope.close();

        assertThatIllegalStateException().isThrownBy(() -> scope.allocate(JAVA_LONG));
        assertThatIllegalStateException().isThrownBy(() -> world.send(buffer, 0, 0));
        assertThatIllegalStateException().isThrownBy(() -> world.irecv(buffer, 0, 0));
    }

    @Test
    void aClosedCommunicatorIsRefused(Comm world) {
        Comm copy = world.dup();
        copy.close();
        copy.close();

        assertThatIllegalStateException().isThrownBy(copy::barrier).withMessageContaining("is closed");
    }

    @Test
    void aCommunicatorCannotBeClosedBeneathAnotherThreadsCall(Comm world) throws InterruptedException {
        try (Comm copy = world.dup()) {
            Thread receiver = new Thread(() -> copy.recv(Buf.of(new int[1]), copy.rank(), 0));
            receiver.start();
            Await.inside(receiver, "recv");

            assertThatIllegalStateException().isThrownBy(copy::close).withMessageContaining("is inside a call");
            copy.send(Buf.of(new int[1]), copy.rank(), 0);
            receiver.join();
        }
    }

    /** Rank 1 closes as usual, and so waits for rank 0, whose close is put off until it shows that it has survived. */
    @Test
    void aCollectiveCloseOnTheWayOfACaughtExceptionHappensBeforeTheNextCall(Mpi mpi, Comm world) {
        List<String> events = new ArrayList<>();
        try (Scope scope = mpi.scope()) {
            scope.own(new Handle(Model.MPI.runtime(), Release.LOCAL, () -> events.add("local")));
            scope.own(new Handle(Model.MPI.runtime(), Release.COLLECTIVE, () -> {
                world.barrier();
                events.add("collective");
            }));
            if (world.rank() == 0) {
                throw new IllegalStateException("boom");
            }
        } catch (IllegalStateException e) {
            events.add("caught");
        }

        assertThat(world.allReduce(1L, Op.SUM)).isEqualTo(2);
        assertThat(events)
                .isEqualTo(
                        world.rank() == 0 ? List.of("local", "caught", "collective") : List.of("collective", "local"));
    }
}
