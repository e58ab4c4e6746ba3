package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.PersistentRequest;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tests.support.StartedJob;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checker in whole jobs. What it concludes from the logs is tested in its own module, with no job. */
class CheckerTest {
    private static final String CHECK = "-Dpanampi.check=true";
    private static final String LINE = " at \\S+\\(CheckerTest.java:\\d+\\)";

    private static String verdict(Result job) {
        // On a busy machine, a rank that the library has given an error may print that too.
        List<String> headings = job.assertFailure()
                .stderr()
                .lines()
                .filter(line -> line.startsWith("panampi: ") && !line.contains(" failed in thread "))
                .toList();
        assertThat(headings).as("%s", job).hasSize(1);
        return job.stderr().substring(job.stderr().indexOf(headings.getFirst()));
    }

    @Test
    void theCommandPrintsTheCycleOfADeadlockOnAnotherCommunicator() {
        Result job = Job.viaPanampi(Matrix.any(), Mistakes.class, "--check")
                .ranks(3)
                .args("ring")
                .run();

        assertThat(verdict(job))
                .startsWith("panampi: deadlock: these ranks wait for each other: 0 -> 2 -> 1 -> 0")
                .containsPattern("rank 1 waits for rank 0 in MPI_Wait" + LINE
                        + "\n\t\tfor MPI_Irecv \\(int\\[1] from rank 0 with tag 5, a communicator of ranks \\[2 1 0]\\)"
                        + LINE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            records   | sent as Pair and received as long         | rank 1 receives it in MPI_Mrecv
            late      | sent as Pair and received as Duo          | rank 1 receives it in MPI_Recv
            longer    | does not fit its receive's int\\[1]       | rank 0 sends it in MPI_Send
            root      | disagree about the root                   | rank 1 calls MPI_Bcast
            flying    | used again while a request still writes   | rank 1 uses the buffer in MPI_Bcast
            count     | disagree about the count                  | rank 1 calls MPI_Ibcast
            changed   | a buffer has changed                      | rank 0 makes the request in MPI_Send_init
            reused    | used again while a request still writes   | rank 1 uses the buffer in MPI_Allreduce
            scope     | never awaited.* scope was closed          | rank 1 makes it in MPI_Irecv
            """)
    void aMistakeEndsTheJobWithOneMessageAndItsLines(String mistake, String heading, String side) {
        Result job =
                Job.of(Matrix.any(), Mistakes.class).jvm(CHECK).args(mistake).run();

        assertThat(verdict(job)).containsPattern("^panampi: .*" + heading).containsPattern(side + ".*" + LINE);
    }

    @Test
    void aRepeatedCallThatHangsIsGivenItsOwnLine() {
        Result job =
                Job.of(Matrix.any(), Mistakes.class).jvm(CHECK).args("extra").run();

        assertThat(verdict(job))
                .containsPattern("rank 1 waits for rank 0 in MPI_Recv .*\\) at \\S+\\.onceMore\\(CheckerTest");
    }

    @Test
    void aLostMessageAfterAShortLoopOfItsLikeIsGivenItsOwnLine() {
        Result job =
                Job.of(Matrix.any(), Mistakes.class).jvm(CHECK).args("stray").run();

        assertThat(verdict(job)).containsPattern("never received.*\n.*\\) at \\S+\\.stray\\(CheckerTest");
    }

    @Matrix.EachLauncher
    void aRightProgramPassesWithOnlyAWarningForWhatItLeavesOpen(Library library) {
        Result job = Job.of(library, Mistakes.class).jvm(CHECK).args("none").run();

        assertThat(job.assertStatus(0).assertPrintedOnce("panampi: ").stderr())
                .containsPattern("panampi: warning: ranks 0, 1 never closed the communicator from MPI_Comm_dup" + LINE);
    }

    @Test
    void aBarrierThatMeetsAReductionOnOpenShmemIsNamed() {
        for (Library library : Matrix.shmem().stream().limit(1).toList()) {
            assertThat(verdict(Job.of(library, OnShmem.class).jvm(CHECK).run()))
                    .contains("different collective operations")
                    .containsPattern("rank 0 calls shmem_barrier_all" + LINE)
                    .containsPattern("rank 1 calls shmem_reduce \\(SUM, long\\[1]\\)" + LINE);
        }
    }

    @Test
    void withoutTheCheckerADeadlockGetsAHintAndGoesOn() {
        try (StartedJob job =
                Job.viaPanampi(Matrix.any(), Mistakes.class).args("forgotten").start()) {
            job.awaitLine("rank 0 has ended its program");
            job.awaitLine("rank 1 waits in MPI_Recv" + LINE);
            job.awaitLine("The job goes on.*--check");
            job.signal("TERM");
            job.finish()
                    .assertStatus(128 + 15)
                    .assertPrintedOnce("every rank has been in the same call for 10 seconds");
        }
    }

    @Test
    void aBadSettingIsRefusedByName() {
        Result job =
                Job.java(Mistakes.class).jvm("-Dpanampi.check=yes").args("none").run();

        assertThat(job.assertFailure().stderr()).contains("-Dpanampi.check must be true or false, not 'yes'");
    }

    static final class OnShmem {
        static void main() {
            Shmem.run(shmem -> {
                SymLongs word = shmem.longs(1);
                if (shmem.myPe() == 0) {
                    shmem.barrierAll();
                }
                shmem.world().reduce(word, word, Reduction.SUM);
            });
        }
    }

    static final class Mistakes {
        private static final int ROUNDS = 300;
        private static final int FEW_ROUNDS = 60;

        record Pair(int key, float value) {}

        record Duo(float value, int key) {}

        static void main(String[] args) {
            Mpi.run(mpi -> run(args[0], mpi, mpi.world(), mpi.world().rank()));
        }

        private static void run(String mistake, Mpi mpi, Comm world, int me) {
            int[] data = new int[1];
            switch (mistake + me) {
                case "ring0", "ring1", "ring2" -> {
                    Comm reversed = world.split(0, -me);
                    reversed.irecv(Buf.of(data), (reversed.rank() + 1) % 3, 5).await();
                }
                case "records0" -> world.send(Buf.of(new Pair[] {new Pair(1, 2)}), 1, 0);
                case "records1" -> world.recvArray(Type.LONG, Comm.ANY_SOURCE, Comm.ANY_TAG);
                case "late0", "late1" -> {
                    // To the library, the last round is like all others.
                    for (int round = 1; round <= ROUNDS; round++) {
                        if (me == 1) {
                            world.recv(Buf.of(new Duo[1]), 0, 0);
                        } else {
                            world.send(
                                    round < ROUNDS
                                            ? Buf.of(new Duo[] {new Duo(1, 2)})
                                            : Buf.of(new Pair[] {new Pair(1, 2)}),
                                    1,
                                    0);
                        }
                    }
                }
                case "longer0" -> repeat(last -> world.send(Buf.of(new int[last ? 2 : 1]), 1, 0));
                case "longer1" -> repeat(_ -> world.recv(Buf.of(data), 0, 0));
                case "extra0" -> repeat(_ -> world.send(Buf.of(data), 1, 0));
                case "extra1" -> {
                    repeat(_ -> world.recv(Buf.of(data), 0, 0));
                    onceMore(world, data);
                }
                case "stray0" -> {
                    IntStream.range(0, FEW_ROUNDS).forEach(_ -> world.send(Buf.of(data), 1, 0));
                    stray(world, data);
                }
                case "stray1" -> IntStream.range(0, FEW_ROUNDS).forEach(_ -> world.recv(Buf.of(data), 0, 0));
                case "root0", "root1" -> repeat(last -> world.broadcast(Buf.of(data), last ? me : 0));
                case "flying0", "flying1" -> {
                    // A first request may teach the tools a handle, after which they know no call again.
                    world.irecv(Buf.of(data), 1 - me, 0).close();
                    repeat(last -> {
                        try (Request _ = last && me == 1 ? world.irecv(Buf.of(data), 0, 0) : null) {
                            world.broadcast(Buf.of(data), 0);
                        }
                    });
                }
                case "count0", "count1" ->
                    world.nonblocking().broadcast(Buf.of(new int[3 + me]), 0).await();
                case "changed0" -> {
                    PersistentRequest send = world.sendInit(Buf.of(data), 1, 0);
                    send.start();
                    data[0]++;
                    send.await();
                }
                case "changed1", "forgotten1" -> world.recv(Buf.of(data), 0, 0);
                case "reused0", "reused1" -> {
                    Request late = world.irecv(Buf.of(data), me == 0 ? Comm.PROC_NULL : 0, 0);
                    world.allReduceInPlace(Buf.of(data), Op.SUM);
                    late.close();
                }
                case "scope1" -> {
                    try (Scope scope = mpi.scope()) {
                        world.irecv(scope.allocate(Type.INT, 1), 0, 0);
                    }
                }
                case "none0", "none1" -> beRight(mpi, world.dup(), 1 - me);
                default -> {}
            }
        }

        private static void stray(Comm world, int[] data) {
            world.send(Buf.of(data), 1, 0);
        }

        private static void onceMore(Comm world, int[] data) {
            world.recv(Buf.of(data), 0, 0);
        }

        /** The checker knows the calls of such a loop by the time of the last round, which the argument marks. */
        private static void repeat(Consumer<Boolean> round) {
            for (int left = ROUNDS; left > 0; left--) {
                round.accept(left == 1);
            }
        }

        /** Each of these looks like a mistake to a tool that knows less. */
        private static void beRight(Mpi mpi, Comm comm, int peer) {
            int[] first = {1};
            int[] second = {2};
            try (var _ = mpi.attachSendBuffer(64, 1)) {
                comm.send(Buf.of(first), peer, 0, SendMode.BUFFERED);
                comm.recv(Buf.of(first), peer, 0);
            }
            Request older = comm.isend(Buf.of(first), peer, 1);
            Request newer = comm.isend(Buf.of(second), peer, 2);
            comm.recv(Buf.of(new byte[4]), peer, 2);
            newer.await();
            comm.recv(Buf.of(second), peer, 1);
            older.await();

            comm.irecv(Buf.of(new double[1]), Comm.ANY_SOURCE, Comm.ANY_TAG).close();
            // The library gives each of these the handle of the one before, with the ranks the other way round.
            for (int round = 0; round < 4; round++) {
                try (Comm turned = comm.split(0, round % 2 == 0 ? peer : -peer)) {
                    for (int again = 0; again < 3; again++) {
                        turned.broadcast(Buf.of(first), 0);
                    }
                }
            }
            comm.barrier();
            comm.isend(Buf.of(first), peer, 3).close();
            comm.recv(Buf.of(first), Comm.ANY_SOURCE, Comm.ANY_TAG);
        }
    }
}
