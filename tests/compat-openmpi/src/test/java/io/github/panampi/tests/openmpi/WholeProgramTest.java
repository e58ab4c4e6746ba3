package io.github.panampi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;

/** What takes a job of its own: the start, the end, fatal errors and other processes. */
class WholeProgramTest {
    static final class Lifetime {
        public static void main(String[] args) throws MPIException {
            assertThat(MPI.getLibVersion()).containsPattern("Open MPI|MPICH");
            assertThat(MPI.isInitialized()).isFalse();
            assertThatThrownBy(MPI.COMM_WORLD::barrier).hasMessage("MPI is not initialized.");
            assertThat(MPI.InitThread(args, MPI.THREAD_MULTIPLE))
                    .isEqualTo(MPI.THREAD_MULTIPLE)
                    .isEqualTo(MPI.queryThread());
            assertThatThrownBy(() -> MPI.Init(args)).hasMessage("MPI is already initialized.");
            // No handler sees a wrong buffer, so this is thrown although errors are fatal.
            assertThatThrownBy(() -> MPI.COMM_WORLD.bcast(new int[1][1], 1, MPI.INT, 0))
                    .hasMessageContaining("int[][]");
            assertThat(MPI.INFO_ENV.get("command")).isEqualTo(Lifetime.class.getName());
            assertThat(MPI.INFO_ENV.get("argv")).isEqualTo("one two");
            assertThat(MPI.isFinalized()).isFalse();
            MPI.Finalize();
            assertThat(MPI.isInitialized() && MPI.isFinalized()).isTrue();
            assertThatThrownBy(MPI.COMM_WORLD::getRank).hasMessage("MPI is finalized.");
            System.exit(0);
        }
    }

    @Matrix.EachLauncher
    void callsOutsideInitAndFinalizeAreExceptions(Library library) {
        Job.of(library, Lifetime.class).args("one", "two").run().assertSuccess();
    }

    @SuppressWarnings("StaticAssignmentOfThrowable") // There no close can see it.
    static final class Rethrowing {
        private static MPIException saved;

        public static void main(String[] args) throws MPIException {
            MPI.Init(args);
            if (MPI.COMM_WORLD.getRank() == 0) {
                MPI.COMM_WORLD.barrier();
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
        public static void main(String[] args) throws MPIException {
            String how = MPI.Init(args)[0];
            try {
                if (MPI.COMM_WORLD.getRank() == 0) {
                    MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 1, 0);
                } else if (how.equals("abort")) {
                    MPI.COMM_WORLD.abort(256 + 9);
                } else if (how.equals("throw")) {
                    throw new MPIException("the program's own");
                } else {
                    MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 7, 0);
                }
            } finally {
                MPI.Finalize();
            }
        }
    }

    @Matrix.EachLauncher
    void anErrorEndsTheJobWithItsClassByDefault(Library library) {
        Job.of(library, Failing.class)
                .args("error")
                .run()
                .assertStatus(MPI.ERR_RANK)
                .assertPrintedOnce("There is no rank 7");
    }

    @Test
    void anAbortEndsTheJobWithItsCode() {
        Job.of(Matrix.any(), Failing.class).args("abort").run().assertStatus(9);
    }

    @Test
    void finalizeInAFinallyBlockDoesNotWaitForABlockedPeer() {
        Job.of(Matrix.any(), Failing.class).args("throw").run().assertFailure().assertPrintedOnce("the program's own");
    }

    static final class Meeting {
        public static void main(String[] args) throws MPIException {
            MPI.Init(args);
            Intracomm self = MPI.COMM_SELF;
            Info none = MPI.INFO_NULL;
            if (args.length > 0) {
                Intercomm parent = Intercomm.getParent();
                greet(parent);
                greet(
                        args[0].equals("plain")
                                ? self.connect(Intracomm.lookupName("first"), 0)
                                : self.connect(Intracomm.lookupName("second", none), none, 0));
            } else {
                String first = Intracomm.openPort();
                String second = Intracomm.openPort(none);
                Intracomm.publishName("first", first);
                Intracomm.publishName("second", none, second);
                int[] codes = {-1};
                greet(self.spawn("java", new String[] {Meeting.class.getName(), "plain"}, 1, none, 0, codes));
                greet(self.accept(first, 0));
                greet(self.spawnMultiple(
                        new String[] {"java"},
                        new String[][] {{Meeting.class.getName(), "hinted"}},
                        new int[] {1},
                        new Info[] {none},
                        0,
                        null));
                greet(self.accept(second, none, 0));
                assertThat(codes).containsExactly(MPI.SUCCESS);
                Intracomm.unpublishName("second", none, second);
                Intracomm.closePort(first);
                Intracomm.unpublishName("first", first);
                MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
                OnTwoRanks.assertError(MPI.ERR_PORT, "no open port", () -> Intracomm.closePort(first));
                OnTwoRanks.assertError(
                        MPI.ERR_SERVICE, "not published", () -> Intracomm.unpublishName("second", second));
                OnTwoRanks.assertError(MPI.ERR_NAME, "second", () -> Intracomm.lookupName("second"));
            }
            MPI.Finalize();
        }

        private static void greet(Intercomm other) throws MPIException {
            long own = ProcessHandle.current().pid();
            long[] pid = {own};
            other.sendRecvReplace(pid, 1, MPI.LONG, 0, 0, 0, 0);
            assertThat(pid[0]).isNotEqualTo(own);
            other.disconnect();
        }
    }

    @Test
    void spawnedJvmsGetTheClassPathAndMeetThroughPorts() {
        Job.of(Matrix.only(Library.OPENMPI5), Meeting.class)
                .ranks(1)
                // Open MPI reaches a new job over TCP only.
                .env("OMPI_MCA_btl", "^openib,ofi,uct")
                .env("OMPI_MCA_btl_tcp_if_include", "lo")
                .run()
                .assertStatus(0);
    }
}
