package io.github.panampi.tests.mpj;

import static io.github.panampi.tests.mpj.OnThreeRanks.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpjdev.MPJDevException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import xdev.XDevException;

/** What takes a job of its own: the start, the end, fatal errors and the command. */
class WholeProgramTest {
    record Allowed(int value) implements Serializable {}

    record Forbidden(int value) implements Serializable {}

    static final class Lifetime {
        public static void main(String[] args) {
            Datatype early = Datatype.Contiguous(1, MPI.OBJECT);
            assertThat(MPI.Initialized()).isFalse();
            assertError("MPI is not initialized", MPI.COMM_WORLD::Rank);
            assertThat(MPI.initThread(MPI.THREAD_MULTIPLE, 0, args)).containsExactly("1", "2", "3");
            assertThat(MPI.Init(new String[] {"0", "0", "native", "own"})).containsExactly("own");
            assertThat(MPI.queryThread()).isEqualTo(MPI.THREAD_MULTIPLE);
            int me = MPI.COMM_WORLD.Rank();

            Object[] value = {new Allowed(me)};
            MPI.COMM_WORLD.Bcast(value, 0, 1, early, 0);
            assertThat(value).containsExactly(new Allowed(0));
            value[0] = new Forbidden(me);
            assertThatThrownBy(() -> MPI.COMM_WORLD.Sendrecv_replace(value, 0, 1, early, me, 0, me, 0))
                    .isInstanceOf(XDevException.class)
                    .isInstanceOf(MPJDevException.class)
                    .hasMessageContainingAll("serialization filter", "Forbidden");

            // Rank 0 is in Finalize by the time that rank 1 asks for this.
            byte[][] late = {new byte[me == 0 ? 100_000 : 0]};
            if (me == 0) {
                MPI.COMM_WORLD.Send(late, 0, 1, MPI.OBJECT, 1, 0);
            }
            MPI.COMM_WORLD.Barrier();
            if (me == 1) {
                MPI.COMM_WORLD.Recv(late, 0, 1, MPI.OBJECT, 0, 0);
            }
            assertThat(late[0]).hasSize(100_000);

            MPI.Finalize();
            assertThat(MPI.Initialized()).isFalse();
            assertThat(MPI.COMM_WORLD.Rank()).isEqualTo(me);
            assertError("MPI is finalized", MPI.COMM_WORLD::Barrier);
            assertError("panampi.compat.reinit", () -> MPI.Init(args));
            System.exit(0);
        }
    }

    @Matrix.EachLauncher
    void aProgramLivesBetweenInitAndFinalizeUnderTheSerializationFilter(Library library) {
        Job.of(library, Lifetime.class)
                .args("1", "2", "3")
                .jvm("-Djdk.serialFilter=" + Allowed.class.getName() + ";!*")
                .run()
                .assertSuccess();
    }

    @SuppressWarnings("StaticAssignmentOfThrowable") // There no close can see it.
    static final class Rethrowing {
        private static MPIException saved;

        public static void main(String[] args) {
            MPI.Init(args);
            if (MPI.COMM_WORLD.Rank() == 0) {
                MPI.COMM_WORLD.Barrier();
            } else {
                saved = new MPIException("the program's own");
            }
            MPI.Finalize();
            throw saved;
        }
    }

    @Test
    void anExceptionThatIsThrownAfterFinalizeEndsTheJob() {
        Job.of(Matrix.any(), Rethrowing.class)
                .jvm("-Dpanampi.patience=1")
                .run()
                .assertStatus(1)
                .assertPrintedOnce("the program's own");
    }

    static final class Failing {
        public static void main(String[] args) {
            String how = MPI.Init(args)[0];
            try {
                if (MPI.COMM_WORLD.Rank() == 0) {
                    MPI.COMM_WORLD.Recv(new Object[1], 0, 1, MPI.OBJECT, 1, 0);
                } else if (how.equals("abort")) {
                    MPI.COMM_WORLD.Abort(256 + 9);
                } else if (how.equals("fatal")) {
                    assertThat(MPI.Errorhandler_get()).isSameAs(MPI.ERRORS_RETURN);
                    MPI.Errorhandler_set(MPI.ERRORS_ARE_FATAL);
                    assertError("never thrown", () -> MPI.COMM_WORLD.Send(null, 0, 1, MPI.INT, 0, 0));
                } else {
                    throw new MPIException("the program's own");
                }
            } finally {
                MPI.Finalize();
            }
        }
    }

    @Test
    void aFatalErrorEndsTheJob() {
        Result run = Job.of(Matrix.any(), Failing.class).args("fatal").run().assertStatus(1);
        assertThat(run.assertPrintedOnce("The buffer for MPI.INT is null").output())
                .doesNotContain("never thrown");
    }

    @Test
    void anAbortEndsTheJobWithItsCode() {
        Job.of(Matrix.any(), Failing.class).args("abort").run().assertStatus(9);
    }

    @Test
    void finalizeInAFinallyBlockDoesNotWaitForABlockedPeer() {
        Job.of(Matrix.any(), Failing.class).args("throw").run().assertFailure().assertPrintedOnce("the program's own");
    }

    /** Runs programs one after the other in one process, as MPJ Express's own test suite does. */
    static final class Several {
        public static void main(String[] args) {
            String[] own = MPI.Init(args);
            int me = MPI.COMM_WORLD.Rank();
            assertThat(args).containsExactly("" + me, "2", "native", "rank", "7");
            assertThat(own).containsExactly("rank", "7");
            assertThat(MPI.queryThread()).isEqualTo(MPI.THREAD_FUNNELED);
            int[][] rows = {new int[100_000]};
            rows[0][99_999] = me;
            MPI.COMM_WORLD.Sendrecv_replace(rows, 0, 1, MPI.OBJECT, 1 - me, 0, 1 - me, 0);
            assertThat(rows[0][99_999]).isEqualTo(1 - me);
            MPI.Finalize();
            Sum.main(args);
        }
    }

    @Test
    void theCommandPassesTheLaunchersArgumentsAndProfiles(@TempDir Path folder) {
        String profile = folder.resolve("profile").toString();
        Result run = Job.viaPanampi(
                        Matrix.any(),
                        Several.class,
                        "--compat",
                        "mpj",
                        "--threads",
                        "funneled",
                        "--profile",
                        profile,
                        "-J-Dpanampi.compat.reinit=true")
                .args("rank", "7")
                .run()
                .assertStatus(0);
        run.assertPrintedOnce("Rank 1 of 2: the ranks add up to 1");
        assertThat(Job.panampi("report", profile).run().assertSuccess().stdout())
                .contains("MPI_Allreduce");
    }

    static final class Arguments {
        public static void main(String[] args) throws ClassNotFoundException {
            System.out.println(Class.forName("mpjdev.Comm").getSimpleName() + " " + List.of(args));
        }
    }

    @Test
    void theLaunchersArgumentsCanBeLeftOut() {
        Job job = Job.viaPanampi(Matrix.any(), Arguments.class, "--compat", "mpj", "--no-launcher-arguments");
        assertThat(job.ranks(1).args("own").run().assertSuccess().lines()).containsExactly("Comm [own]");
    }
}
