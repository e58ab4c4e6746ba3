package io.github.panampi.tests.tools;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.raw.mpich.mpi_h;
import io.github.panampi.samples.Ring;
import io.github.panampi.samples.SlowestCall;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tool.CallObserver;
import io.github.panampi.tool.Interceptor;
import io.github.panampi.tool.NativeFunction;
import io.github.panampi.tool.Tool;
import io.github.panampi.tool.ToolContext;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaToolsTest {
    private static final List<String> EVENTS = new ArrayList<>();

    @Test
    void toolsStackInOrderAndTheirOwnCallsAreSeenByNone() {
        Library library = Matrix.any();

        Result result = Job.viaPanampi(library, Stacked.class, "--preload", NativeToolsTest.counter(library))
                .jvm("-Dpanampi.tools=" + Outer.class.getName())
                .run();

        assertThat(result.assertSuccess().lines())
                .containsExactlyInAnyOrder(
                        "Outer MPI_Init_thread, Inner MPI_Init_thread, Outer opened, Inner opened, Outer MPI_Barrier,"
                                + " Inner MPI_Barrier, main ended, Inner closing with 2, Outer closing with 2,"
                                + " Outer MPI_Finalize, Inner MPI_Finalize",
                        "native 0: Init_thread=1 Barrier=1 Finalize",
                        "native 1: Init_thread=1 Barrier=1 Finalize");
    }

    @Test
    void aToolCanChangeOrAnswerTypedAndRawCalls() {
        Job.of(Matrix.only(Library.MPICH5), Meddled.class).run().assertSuccess();
    }

    @Matrix.EachShmem
    void aToolCanGatherInBothRuntimesOfAProgramThatClosesNeither(Library library) {
        Result result = Job.of(library, BothOpen.class).run();

        assertThat(result.assertSuccess().lines())
                .containsExactly("gathered 2 parts with Shmem", "gathered 2 parts with Comm");
    }

    @ParameterizedTest
    @CsvSource({"opened, closes", "MPI_Barrier, closes", "MPI_Bcast, closes", "closing, closes", "closing, just ends"})
    void aToolThatThrowsOnOneRankEndsTheJobByName(String where, String ending) {
        Result result = Job.of(Matrix.any(), Thrower.class).args(where, ending).run();

        assertThat(result.assertStatus(1).stderr())
                .contains("panampi: rank 1 of 2")
                .contains("The tool " + Thrower.class.getName() + " failed in " + where);
    }

    @Test
    void aListedClassThatIsMissingIsNamed() {
        Result result = Job.java(Ring.class).jvm("-Dpanampi.tools=no.Such").run();

        assertThat(result.assertFailure().stderr()).contains("names no.Such, which is not on the class path");
    }

    @Test
    void theSampleToolNeedsNoChangeToTheProgram() {
        Result result = Job.of(Matrix.any(), Ring.class)
                .jvm("-Dpanampi.tools=" + SlowestCall.class.getName())
                .run();

        assertThat(result.assertSuccess().stdout())
                .containsPattern("Slowest call of rank 0: MPI_\\w+, \\d+ us, at .*Ring.java:\\d+\\)\n"
                        + "Slowest call of rank 1: MPI_");
    }

    /** Notes what it sees, and communicates in every method. */
    abstract static class Noting implements Tool {
        private final String name = getClass().getSimpleName();
        private Comm own;
        private Comm kept;
        private boolean first;

        @Override
        public Optional<Interceptor> wrap(NativeFunction function) {
            return Optional.of(call -> {
                EVENTS.add(name + " " + function.name());
                if (function.name().equals("MPI_Barrier")) {
                    own.barrier();
                }
                call.proceed();
                if (function.name().equals("MPI_Finalize") && this instanceof Outer && first) {
                    System.out.println(String.join(", ", EVENTS));
                }
            });
        }

        @Override
        public void opened(ToolContext context) {
            first = context.rank() == 0;
            own = context.find(Comm.class).orElseThrow();
            kept = own.dup();
            EVENTS.add(name + " opened");
        }

        @Override
        public void closing(ToolContext context) {
            EVENTS.add(name + " closing with " + kept.allReduce(1L, Op.SUM));
        }
    }

    public static final class Outer extends Noting {}

    private static final class Inner extends Noting {}

    static final class Stacked {
        static void main() {
            Tool.install(new Inner());
            Mpi.open().world().barrier();
            assertThatThrownBy(() -> Tool.install(new Inner())).hasMessageContaining("too late to install");
            EVENTS.add("main ended");
        }
    }

    static final class Meddled {
        static void main() {
            Tool.install(function -> switch (function.name()) {
                case "MPI_Send" ->
                    Optional.of(call -> {
                        call.setArgument(function.parameters().indexOf("tag"), call.tag() + 100);
                        call.proceed();
                        EVENTS.add(
                                "sent with tag " + call.transfers().getFirst().tag());
                    });
                case "MPI_Recv" ->
                    Optional.of(call -> {
                        call.proceed();
                        EVENTS.add("received " + call.transfers().getFirst().bytes());
                    });
                case "MPI_Wtime" -> Optional.of(call -> call.setResult(Double.doubleToLongBits(42.5)));
                default -> Optional.empty();
            });
            Mpi.run(mpi -> {
                assertThat(mpi_h.MPI_Wtime()).isEqualTo(42.5);
                assertThat(mpi_h.MPI_Wtick()).isBetween(1e-12, 1e-2);
                if (mpi.world().rank() == 0) {
                    mpi.world().send(Buf.of(new int[] {7, 8}), 1, 5);
                    assertThat(EVENTS).containsExactly("sent with tag 105");
                } else {
                    MemorySegment data = Arena.ofAuto().allocate(JAVA_INT, 9);
                    mpi_h.MPI_Recv(data, 9, mpi_h.MPI_INT(), 0, 105, mpi_h.MPI_COMM_WORLD(), mpi_h.MPI_STATUS_IGNORE());
                    assertThat(data.getAtIndex(JAVA_INT, 1)).isEqualTo(8);
                    assertThat(EVENTS).containsExactly("received 8");
                }
            });
        }
    }

    static final class BothOpen implements Tool {
        static void main() {
            Tool.install(new BothOpen());
            Mpi.open();
            Shmem.open();
        }

        /** Long enough to need several rounds, and different on each rank. */
        private static byte[] part(int rank) {
            byte[] bytes = new byte[150_001 + rank];
            new Random(rank).nextBytes(bytes);
            return bytes;
        }

        @Override
        public Optional<Interceptor> wrap(NativeFunction function) {
            return Optional.empty();
        }

        @Override
        public void closing(ToolContext context) {
            assertThat(context.broadcast(part(context.rank()))).isEqualTo(part(0));
            assertThat(context.broadcast(new byte[context.rank()])).isEmpty();
            List<byte[]> parts = new ArrayList<>();
            context.gather(part(context.rank()), parts::add);
            if (context.rank() == 0) {
                assertThat(parts).containsExactly(part(0), part(1));
                String typed = context.find(Comm.class).isPresent() ? "Comm" : "";
                System.out.println("gathered 2 parts with " + typed
                        + (context.find(Shmem.class).isPresent() ? "Shmem" : ""));
            }
        }
    }

    static final class Thrower implements Tool {
        private static String where;
        private int rank;

        static void main(String[] args) {
            where = args[0];
            Tool.install(new Thrower());
            Mpi mpi = Mpi.open();
            mpi.world().barrier();
            mpi.world().broadcast(1, 0);
            if (args[1].equals("closes")) {
                mpi.close();
            }
        }

        private void pass(String place) {
            if (rank == 1 && place.equals(where)) {
                throw new ArithmeticException("broken");
            }
        }

        @Override
        public Optional<Interceptor> wrap(NativeFunction function) {
            if (function.name().equals("MPI_Bcast")) {
                return Optional.of(
                        (CallObserver) (call, _, _) -> pass(call.function().name()));
            }
            return Optional.of(call -> {
                pass(function.name());
                call.proceed();
            });
        }

        @Override
        public void opened(ToolContext context) {
            rank = context.rank();
            pass("opened");
            context.barrier();
        }

        @Override
        public void closing(ToolContext context) {
            pass("closing");
            context.barrier();
        }
    }
}
