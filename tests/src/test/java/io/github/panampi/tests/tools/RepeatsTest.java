package io.github.panampi.tests.tools;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Op;
import io.github.panampi.raw.mpich.mpi_h;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tool.Caller;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.Invocation;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Repeat;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.Transfer;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Which calls go to a tool's {@link Repeat}, and which to its interceptor. */
class RepeatsTest {
    private static final List<String> EVENTS = new ArrayList<>();

    /** The first call of a kind may teach the decoder a handle, and only the second is then remembered. */
    private static final int CALLS_TO_LEARN = 2;

    private static boolean declining;
    private static Runnable atBeginning = () -> {};

    @Matrix.EachMpi
    void onlyACallThatIsLikeAnEarlierOneIsRepeated(Library library) {
        Job.of(library, Typed.class).run().assertSuccess();
    }

    @Test
    void aRawCallThatJavaRefusesIsNeverTakenForARepeat() {
        Job.of(Matrix.only(Library.MPICH5), Raw.class).ranks(1).run().assertSuccess();
    }

    @Test
    void aRankMayTryARefusedCallAgainUnderTheChecker() {
        Job.of(Matrix.only(Library.MPICH5), Retrying.class)
                .jvm("-Dpanampi.check=true")
                .run()
                .assertSuccess();
    }

    private static List<String> eventsOf(Runnable calls) {
        EVENTS.clear();
        calls.run();
        return List.copyOf(EVENTS);
    }

    private static void learn(Runnable call) {
        for (int i = 0; i < CALLS_TO_LEARN; i++) {
            call.run();
        }
    }

    static final class Noting implements Tool, Repeat {
        @Override
        public Optional<Interceptor> wrap(NativeFunction function) {
            Interceptor interceptor = call -> {
                EVENTS.add("intercepted");
                call.proceed();
                call.onRepeat(this);
            };
            return Optional.of(interceptor)
                    .filter(_ ->
                            Set.of("MPI_Recv", "MPI_Allreduce", "MPI_Bcast").contains(function.name()));
        }

        @Override
        public boolean begin(Caller call) {
            assertThat(call.caller().orElseThrow().getMethodName()).isNotEqualTo("begin");
            atBeginning.run();
            return !declining;
        }

        @Override
        public void end() {
            EVENTS.add("repeated");
        }

        @Override
        public void endOtherwise(Invocation call) {
            Transfer got = call.result() == 0 ? call.transfers().getLast() : null;
            EVENTS.add(got == null ? "failed" : got.bytes() + " bytes with tag " + got.tag());
        }

        @Override
        public void refused() {
            EVENTS.add("refused");
        }
    }

    static final class Typed {
        static void main() {
            Tool.install(new Noting());
            Mpi.run(mpi -> {
                reductions(mpi.world());
                if (mpi.world().rank() == 0) {
                    send(mpi.world());
                } else {
                    receive(mpi.world());
                }
            });
        }

        private static void reductions(Comm world) {
            Runnable sum = () -> world.allReduce(Buf.of(new int[2]), Buf.of(new int[2]), Op.SUM);
            learn(sum);
            assertThat(eventsOf(sum)).containsExactly("repeated");
            assertThat(eventsOf(() -> {
                        world.allReduce(Buf.of(new int[3]), Buf.of(new int[3]), Op.SUM);
                        world.allReduce(Buf.of(new float[2]), Buf.of(new float[2]), Op.SUM);
                        world.allReduce(Buf.of(new int[2]), Buf.of(new int[2]), Op.MAX);
                    }))
                    .containsExactly("intercepted", "intercepted", "intercepted");

            learn(sum);
            declining = true;
            assertThat(eventsOf(sum)).containsExactly("intercepted");
            declining = false;

            // The library gives each of these the handle of the one before.
            for (int round = 0; round < 3; round++) {
                try (Comm copy = world.dup()) {
                    Runnable broadcast = () -> copy.broadcast(Buf.of(new int[1]), 0);
                    assertThat(eventsOf(broadcast)).containsExactly("intercepted");
                    learn(broadcast);
                    assertThat(eventsOf(broadcast)).containsExactly("repeated");
                }
            }
        }

        private static void send(Comm world) {
            for (int tag : new int[] {1, 2}) {
                learn(() -> world.send(Buf.of(new int[2]), 1, tag));
                world.send(Buf.of(new int[2]), 1, tag);
                world.send(Buf.of(new int[1]), 1, tag);
            }
            world.send(Buf.of(new int[2]), 1, 3);
            world.send(Buf.of(new int[3]), 1, 2);
        }

        private static void receive(Comm world) {
            Runnable named = () -> world.recv(Buf.of(new int[2]), 0, 1);
            learn(named);
            assertThat(eventsOf(named)).containsExactly("repeated");
            assertThat(eventsOf(named)).containsExactly("4 bytes with tag 1");

            Runnable any = () -> world.recv(Buf.of(new int[2]), 0, Comm.ANY_TAG);
            learn(any);
            assertThat(eventsOf(any)).containsExactly("repeated");
            assertThat(eventsOf(any)).containsExactly("4 bytes with tag 2");
            assertThat(eventsOf(any)).containsExactly("8 bytes with tag 3");
            assertThat(eventsOf(() -> assertThatThrownBy(any::run).isInstanceOf(MpiException.class)))
                    .containsExactly("failed");
        }
    }

    static final class Raw {
        static void main() {
            Tool.install(new Noting());
            Mpi.run(_ -> {
                MemorySegment data = Arena.global().allocate(JAVA_INT);
                learn(() -> broadcast(data));

                assertThat(eventsOf(() -> broadcast(Arena.global().allocate(JAVA_INT))))
                        .containsExactly("repeated");
                assertThat(eventsOf(RepeatsTest::makeRefusedCalls))
                        .containsExactly("intercepted", "intercepted", "intercepted");

                Arena arena = Arena.ofConfined();
                MemorySegment closedLate = arena.allocate(JAVA_INT);
                atBeginning = arena::close;
                assertThat(eventsOf(() -> assertThatThrownBy(() -> broadcast(closedLate))
                                .isInstanceOf(IllegalStateException.class)))
                        .containsExactly("refused");
            });
        }
    }

    /** Only one rank makes the refused calls, both before the call is known and after. */
    static final class Retrying {
        static void main() {
            Mpi.run(mpi -> {
                for (int round = 0; round <= CALLS_TO_LEARN; round++) {
                    if (mpi.world().rank() == 1) {
                        makeRefusedCalls();
                    }
                    broadcast(Arena.global().allocate(JAVA_INT));
                    mpi.world().barrier();
                }
            });
        }
    }

    private static void makeRefusedCalls() {
        MemorySegment closed;
        try (Arena arena = Arena.ofConfined()) {
            closed = arena.allocate(JAVA_INT);
        }
        MemorySegment foreign = CompletableFuture.supplyAsync(
                        () -> Arena.ofConfined().allocate(JAVA_INT))
                .join();
        assertThatThrownBy(() -> broadcast(closed)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> broadcast(foreign)).isInstanceOf(WrongThreadException.class);
        assertThatThrownBy(() -> broadcast(MemorySegment.ofArray(new int[1])))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static void broadcast(MemorySegment data) {
        assertThat(mpi_h.MPI_Bcast(data, 1, mpi_h.MPI_INT(), 0, mpi_h.MPI_COMM_WORLD()))
                .isZero();
    }
}
