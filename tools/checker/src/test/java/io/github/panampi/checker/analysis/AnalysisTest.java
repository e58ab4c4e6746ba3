package io.github.panampi.checker.analysis;

import static io.github.panampi.checker.analysis.Logs.DOUBLE;
import static io.github.panampi.checker.analysis.Logs.INT;
import static io.github.panampi.checker.analysis.Logs.in;
import static io.github.panampi.checker.analysis.Logs.out;
import static io.github.panampi.tool.Invocation.ANY;
import static io.github.panampi.tool.Invocation.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.checker.analysis.Logs.Log;
import io.github.panampi.checker.log.Events.Question;
import io.github.panampi.checker.log.Outcome;
import io.github.panampi.checker.log.Site.Role;
import io.github.panampi.checker.log.Site.Timing;
import io.github.panampi.tool.Operator;
import io.github.panampi.tool.TypeSignature;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

/** Each test runs on several interleavings of its three ranks' logs. */
class AnalysisTest {
    private static final int TIMES = 5;

    private Logs job = new Logs(3, 0);
    private long seed;

    @BeforeEach
    void begin(RepetitionInfo repetition) {
        seed = repetition.getCurrentRepetition();
        job = new Logs(3, seed);
    }

    @RepeatedTest(TIMES)
    void aRingOfSendsIsADeadlockThatBufferingHides() {
        IntStream.range(0, 3)
                .forEach(rank -> job.rank(rank).send((rank + 1) % 3, 0).recv((rank + 2) % 3, 0));

        assertThat(job.finish())
                .contains("only the library's buffering hides", "0 -> 1 -> 2 -> 0")
                .contains("rank 2 waits for rank 0 in MPI_Send (int[1] to rank 0 with tag 0) at line 1");
    }

    @RepeatedTest(TIMES)
    void aBroadcastThatReturnsEarlyHidesADeadlockToo() {
        job.rank(0).collective("MPI_Bcast", 0, Operator.NONE).send(1, 0);
        job.rank(1).recv(0, 0).collective("MPI_Bcast", 0, Operator.NONE);
        job.rank(2).collective("MPI_Bcast", 0, Operator.NONE);

        assertThat(job.finish()).contains("buffering hides", "rank 0 waits for rank 1 in MPI_Bcast (root 0) at line 1");
    }

    @RepeatedTest(TIMES)
    void aSendThatNobodyReceivesIsALostMessageAndNoDeadlock() {
        job.rank(0).send(1, 7);
        IntStream.range(0, 3).forEach(rank -> job.rank(rank).barrier());

        assertThat(job.finish())
                .startsWith("a message is never received by rank 1")
                .endsWith("at line 1");
    }

    @RepeatedTest(TIMES)
    void twoRanksDeadlockWhileTheThirdComputesAndTheWrongTagIsNamed() {
        job.rank(0).send(1, 1).inRecv(1, 0);
        job.rank(1).inRecv(0, 2);

        assertThat(job.judge()).isEmpty();
        assertThat(job.after(2, true))
                .startsWith("deadlock")
                .contains("0 -> 1 -> 0", "does not match rank 0's MPI_Send (int[1] to rank 1 with tag 1)");
    }

    @RepeatedTest(TIMES)
    void aReceiveFromAnyRankIsStuckOnlyOnceAllOthersAre() {
        job.rank(0).inRecv(ANY, 0);
        job.rank(1).end();
        assertThat(job.after(60, true)).isEmpty();

        job.rank(2).end();
        assertThat(job.after(2, true)).contains("rank 0 waits for any of ranks 1, 2", "rank 2 has ended its program");
    }

    @RepeatedTest(TIMES)
    void anEarlierReceiveFromAnyRankHasTakenTheOnlyMessage() {
        job.rank(0).start(1, in(ANY, ANY, 4, INT)).inRecv(1, 0);
        job.rank(1).send(0, 0).end();

        assertThat(job.after(2, true)).startsWith("deadlock");
    }

    @RepeatedTest(TIMES)
    void aWaitForAnyIsStuckOnlyIfEveryRequestIs() {
        job.rank(0).start(1, in(1, 0, 4, INT)).start(2, in(2, 0, 4, INT)).enter("MPI_Waitany", Role.WAIT_ANY, 1, 2);
        job.rank(1).inRecv(0, 0);
        assertThat(job.after(60, true)).isEmpty();

        job.rank(2).inRecv(1, 0);
        assertThat(job.after(2, true))
                .startsWith("deadlock")
                .contains("for MPI_Irecv (int[1] from rank 1 with tag 0) at line 1");
    }

    @RepeatedTest(TIMES)
    void aRankWithAnotherThreadThatRunsIsNotStuck() {
        job.rank(0).inRecv(1, 0);
        job.rank(1).inRecv(0, 0);

        assertThat(job.after(60, false)).isEmpty();
    }

    @RepeatedTest(TIMES)
    void sendsAreNotSuspectWhereAnotherThreadReceives() {
        for (int rank = 0; rank < 2; rank++) {
            job.rank(rank).send(1 - rank, 0).writer.severalThreads();
            job.rank(rank).recv(1 - rank, 0);
        }

        assertThat(job.finish()).isEmpty();
    }

    @RepeatedTest(TIMES)
    void aWaitForMemoryGetsLongerBeforeItCounts() {
        job.rank(0).enter("shmem_long_wait_until", Role.WAIT_FOR_OTHERS);
        job.rank(1).enter("shmem_barrier_all", Role.COLLECTIVE);
        job.rank(2).enter("shmem_barrier_all", Role.COLLECTIVE);

        assertThat(job.after(2, true)).isEmpty();
        assertThat(job.after(4, true)).contains("rank 0 waits for any of ranks 1, 2 in shmem_long_wait_until");
    }

    @RepeatedTest(TIMES)
    void aProbeIsStuckUnlessAMessageWaits() {
        job.rank(0).begin("MPI_Probe", Role.PROBE, Timing.BLOCKING, 1, Operator.NONE, List.of());
        job.rank(1).send(0, 5).inRecv(0, 0);

        assertThat(job.after(2, true)).contains("rank 0 waits for rank 1 in MPI_Probe");
    }

    @RepeatedTest(TIMES)
    void aRaceThatBufferingHasDecidedIsNoDeadlock() {
        // Without buffering, rank 0's first receive would have got rank 2's message.
        job.rank(2).send(0, 0).send(1, 0);
        job.rank(1).recv(2, 0).send(0, 0);
        job.rank(0)
                .inRecv(ANY, 0)
                .returns(new Outcome(0, 1, 0, 4))
                .inRecv(ANY, 0)
                .returns(new Outcome(0, 2, 0, 4));

        assertThat(job.finish()).isEmpty();
    }

    @RepeatedTest(TIMES)
    void receivesAreMatchedInTheOrderOfTheirStartAndNotOfTheirEnd() {
        job.rank(0).send(1, 0).inMessage(out(1, 0, 8, DOUBLE)).returns();
        job.rank(1)
                .start(1, in(ANY, 0, 4, INT))
                .start(2, in(0, 0, 8, DOUBLE))
                .await(new Outcome(2, 0, 0, 8))
                .await(new Outcome(1, 0, 0, 4));

        assertThat(job.finish()).isEmpty();
    }

    @RepeatedTest(TIMES)
    void aCancelledReceiveTakesNothing() {
        job.rank(1)
                .start(1, in(0, 0, 8, DOUBLE))
                .enter("MPI_Cancel", Role.CANCEL, 1)
                .returns()
                .await(new Outcome(1, NONE, NONE, 0));
        job.rank(1).recv(0, 0);
        job.rank(0).send(1, 0);

        assertThat(job.finish()).isEmpty();
    }

    @RepeatedTest(TIMES)
    void aMessageThatIsTooLongIsReportedOnlyIfItsReceiverFails() {
        job.rank(0).inMessage(out(1, 0, 8, INT)).returns();
        job.rank(1).inRecv(ANY, ANY).writer.returned(0, true, List.of());
        assertThat(job.judge()).isEmpty();

        job.rank(1).writer.asked(Question.FAILING);
        assertThat(job.judge()).startsWith("a message of int[2] does not fit its receive's int[1]");
    }

    @RepeatedTest(TIMES)
    void eachPairOfAnExchangeMustAgree() {
        job.rank(0).collective("MPI_Alltoallv", NONE, Operator.NONE);
        job.rank(1).collective("MPI_Alltoallv", NONE, Operator.NONE, out(2, NONE, 8, INT));
        job.rank(2).collective("MPI_Alltoallv", NONE, Operator.NONE, in(1, NONE, 8, INT), in(0, NONE, 4, INT));

        assertThat(job.finish()).contains("about the count", "rank 0 sends nothing where rank 2 expects int[1]");
    }

    @RepeatedTest(TIMES)
    void theRootOnAnIntercommunicatorMustKnowThatItIs() {
        Log first = job.rank(0).between(List.of(0, 1), List.of(2));
        Log second = job.rank(1).between(List.of(0, 1), List.of(2));
        Log remote = job.rank(2).between(List.of(2), List.of(0, 1));
        first.collective("MPI_Bcast", 0, Operator.NONE);
        second.collective("MPI_Bcast", NONE, Operator.NONE);
        remote.collective("MPI_Bcast", 0, Operator.NONE);
        assertThat(job.judge()).isEmpty();

        first.collective("MPI_Bcast", NONE, Operator.NONE);
        second.collective("MPI_Bcast", NONE, Operator.NONE);
        remote.collective("MPI_Bcast", 0, Operator.NONE);
        assertThat(job.judge()).contains("about the root", "rank 2 names rank 0, which passes PROC_NULL");
    }

    @RepeatedTest(TIMES)
    void aCollectiveThatSomeRanksNeverCallIsNamed() {
        job.rank(1).collective("MPI_Reduce", 0, Operator.SUM, out(NONE, NONE, 4, INT));

        assertThat(job.finish())
                .contains("is not called by ranks 0, 2", "rank 1 calls MPI_Reduce (SUM, int[1], root 0)");
    }

    @RepeatedTest(1)
    void thousandsOfReceivesFromAnySourceAreMatched() {
        IntStream.range(0, 2000).forEach(tag -> job.rank(0).start(tag + 1, in(ANY, tag, 4, tag == 0 ? DOUBLE : INT)));
        IntStream.range(0, 2000).forEach(tag -> job.rank(1).send(0, tag));
        IntStream.range(0, 2000).forEach(tag -> job.rank(0).await(new Outcome(2000 - tag, 1, 1999 - tag, 4)));

        assertThat(job.finishAtOnce()).startsWith("a message is sent as int and received as double");
    }

    /** A program is safe if its messages and collectives can be put in one order that all ranks follow. */
    @RepeatedTest(40)
    void aRandomSafeProgramGivesNoAlarmAtAnyPoint() {
        SplittableRandom random = new SplittableRandom(seed);
        List<Runnable> waits = new ArrayList<>();
        for (long step = 1; step <= 60; step++) {
            int from = random.nextInt(3);
            int to = (from + 1 + random.nextInt(2)) % 3;
            int tag = random.nextInt(2);
            TypeSignature type = random.nextBoolean() ? INT : DOUBLE;
            var receive = in(random.nextInt(3) == 0 ? ANY : from, random.nextInt(3) == 0 ? ANY : tag, 16, type);
            Outcome sent = new Outcome(2 * step, NONE, NONE, 0);
            Outcome received = new Outcome(2 * step + 1, from, tag, 8);
            if (random.nextBoolean()) {
                job.rank(from).inMessage(out(to, tag, 8, type)).returns();
            } else {
                job.rank(from).start(sent.request(), out(to, tag, 8, type));
                waits.add(() -> job.rank(from).await(sent));
            }
            if (random.nextBoolean()) {
                job.rank(to).inMessage(receive).returns(new Outcome(0, from, tag, 8));
            } else {
                job.rank(to).start(received.request(), receive);
                waits.add(() -> job.rank(to).await(received));
            }
            while (!waits.isEmpty() && random.nextInt(3) == 0) {
                waits.remove(random.nextInt(waits.size())).run();
            }
            if (random.nextInt(10) == 0) {
                IntStream.range(0, 3).forEach(rank -> job.rank(rank).barrier());
            }
        }
        waits.forEach(Runnable::run);

        assertThat(job.finish()).isEmpty();
    }
}
