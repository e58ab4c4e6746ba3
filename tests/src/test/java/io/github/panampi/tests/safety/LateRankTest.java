package io.github.panampi.tests.safety;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Epoch;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiFile;
import io.github.panampi.mpi.MpiFile.Mode;
import io.github.panampi.mpi.Window;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A rank of a correct program comes later than a failing one would wait for it. */
class LateRankTest {
    @EachRuntime
    void aCloseThatComesAloneEndsTheProgramsAccessAndTheJobStillEndsWell(Library library, Model model) {
        assertThat(impatient(library, Early.class)
                        .args(model.name())
                        .run()
                        .assertSuccess()
                        .lines())
                .containsExactly("done", "done");
    }

    @Test
    void anEpochAndAFileWaitForItsDataEvenInTheHandlerOfAnException() {
        assertThat(impatient(Matrix.any(), Recovering.class)
                        .run()
                        .assertSuccess()
                        .lines())
                .containsExactly("done", "done");
    }

    /** Open MPI's component for UCX prints a line for each window. */
    private static Job impatient(Library library, Class<?> main) {
        return Job.of(library, main).jvm("-Dpanampi.patience=1").env("OMPI_MCA_osc", "^ucx");
    }

    /** Rank 1 closes only once rank 0's close has returned. Rank 0 holds an exception all along. */
    static final class Early {
        public static void main(String[] args) throws IOException {
            Exception survived = new IllegalStateException("survived");
            List<MemorySegment> segments = new ArrayList<>();
            AutoCloseable runtime;
            Scope scope;
            int rank;
            if (args[0].equals("MPI")) {
                Mpi mpi = Mpi.open();
                rank = mpi.world().rank();
                scope = mpi.scope();
                segments.add(Window.allocate(mpi.world(), Type.LONG, 1).local().segment());
                mpi.world().dup().nonblocking().barrier();
                runtime = mpi;
            } else {
                Shmem shmem = Shmem.open();
                rank = shmem.myPe();
                scope = shmem.scope();
                segments.add(shmem.longs(1).local().segment());
                runtime = shmem;
            }
            segments.add(scope.allocate(JAVA_LONG));
            List<String> events = new ArrayList<>();
            scope.own(() -> events.add("closed"));
            Await.until(() -> rank == 0 || Files.exists(Path.of("closed")));

            close(runtime);

            Files.writeString(Path.of("closed"), survived.getMessage());
            assertThat(events).containsExactly("closed");
            for (MemorySegment segment : segments) {
                assertThatIllegalStateException().isThrownBy(() -> segment.get(JAVA_LONG, 0));
            }
            assertThatIllegalStateException()
                    .isThrownBy(Model.valueOf(args[0]).runtime()::enter)
                    .withMessageContaining("is closed");
            System.out.println("done");
            System.exit(0);
        }

        private static void close(AutoCloseable runtime) {
            try {
                runtime.close();
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        }
    }

    static final class Recovering {
        public static void main(String[] args) throws Exception {
            try {
                throw new IllegalStateException("survived");
            } catch (IllegalStateException e) {
                recover();
                assertThat(e).hasMessage("survived");
            }
            System.out.println("done");
        }

        private static void recover() throws Exception {
            Path path = Path.of("data");
            Mpi mpi = Mpi.open();
            Comm world = mpi.world();
            int rank = world.rank();
            try (Window<long[]> window = Window.allocate(world, Type.LONG, 1)) {
                try (Epoch _ = window.fence()) {
                    Thread.sleep(1500L * rank);
                    window.put(Buf.of(new long[] {7}), 1 - rank, 0);
                }
                assertThat(window.local().toArray()).containsExactly(7);
            }
            // The runtime closes this one, and cannot leave it for later.
            MpiFile file = MpiFile.open(world, path, Mode.WRITE, Mode.CREATE);
            Thread.sleep(1500L * rank);
            file.writeAt(rank, Buf.of(new byte[] {7}));
            mpi.close();
            assertThat(Files.readAllBytes(path)).containsExactly(7, 7);
        }
    }
}
