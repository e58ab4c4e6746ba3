package io.github.panampi.checker.analysis;

import static io.github.panampi.checker.analysis.Logs.DOUBLE;
import static io.github.panampi.checker.analysis.Logs.INT;
import static io.github.panampi.checker.analysis.Logs.in;
import static io.github.panampi.checker.analysis.Logs.out;
import static io.github.panampi.tool.Invocation.ANY;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.checker.log.Outcome;
import io.github.panampi.tool.TypeSignature;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

/** Loops on four ranks, whose logs come in long pieces that end at different rounds. */
class LockstepTest {
    private static final int RANKS = 4;
    private static final int ROUNDS = 2000;
    private static final int TIMES = 5;

    private Logs job = Logs.ofLoops(RANKS, 0);
    private int odd;

    @BeforeEach
    void begin(RepetitionInfo repetition) {
        job = Logs.ofLoops(RANKS, repetition.getCurrentRepetition());
        odd = new SplittableRandom(repetition.getCurrentRepetition()).nextInt(ROUNDS / 2, ROUNDS);
    }

    private void message(int from, int to, TypeSignature sent, TypeSignature received) {
        job.rank(from).inMessage(out(to, 0, 8, sent)).returns();
        job.rank(to).inMessage(in(to == 0 ? ANY : from, 0, 8, received)).returns(new Outcome(0, from, 0, 8));
    }

    /** The ranks make different numbers of calls in it. */
    private void round() {
        IntStream.range(1, RANKS).forEach(rank -> message(rank - 1, rank, INT, INT));
        IntStream.range(1, RANKS).forEach(rank -> message(rank, 0, DOUBLE, DOUBLE));
        IntStream.range(0, RANKS).forEach(rank -> job.rank(rank).barrier());
    }

    private void loopWith(Runnable once) {
        for (int round = 0; round < ROUNDS; round++) {
            round();
            if (round == odd) {
                once.run();
            }
        }
    }

    @RepeatedTest(TIMES)
    void fewRoundsOfARightLoopAreRead() {
        loopWith(() -> message(2, 1, INT, INT));
        assertThat(job.finish()).isEmpty();
        assertThat(job.callsRead(1)).isBetween(4, ROUNDS * 4 / 10);
    }

    @RepeatedTest(TIMES)
    void aLogThatEndsInAReceiveDoesNotHaveTheSendersReadToItsEnd() {
        for (int round = 0; round < 20 * ROUNDS; round++) {
            IntStream.range(0, RANKS).forEach(rank -> message(rank, rank ^ 1, INT, INT));
        }
        assertThat(job.finish()).isEmpty();
        assertThat(job.callsRead(1)).isBetween(2, ROUNDS / 5);
    }

    @RepeatedTest(TIMES)
    void aMistakeInOneRoundIsFoundThoughEachOfItsCallsIsKnown() {
        message(0, 1, DOUBLE, DOUBLE);
        loopWith(() -> message(0, 1, DOUBLE, INT));
        assertThat(job.finish()).startsWith("a message is sent as double and received as int");
    }

    @RepeatedTest(TIMES)
    void aDeadlockThatBufferingHidesInOneRoundIsFound() {
        loopWith(() -> {
            job.rank(1).send(3, 0).recv(3, 0);
            job.rank(3).send(1, 0).recv(1, 0);
        });
        assertThat(job.finish()).contains("buffering hides", "1 -> 3 -> 1");
    }

    @RepeatedTest(TIMES)
    void aSenderThatGoesRoundOnceMoreLosesAMessage() {
        IntStream.range(0, odd).forEach(_ -> message(0, 1, INT, INT));
        job.rank(0).inMessage(out(1, 0, 8, INT)).returns();
        assertThat(job.finish()).startsWith("a message is never received by rank 1");
    }

    @RepeatedTest(TIMES)
    void aSenderThatNeverWaitsIsMatchedWithTheRightRounds() {
        for (int round = 0; round < ROUNDS; round++) {
            TypeSignature type = round < odd ? INT : DOUBLE;
            job.rank(0).inMessage(Logs.buffered(1, 0, 8, type)).returns();
            job.rank(0).inMessage(Logs.buffered(1, 0, 8, type)).returns();
            job.rank(0).send(2, 0);
            job.rank(2).recv(0, 0);
        }
        for (int message = 0; message < 2 * ROUNDS; message++) {
            job.rank(1).inMessage(in(0, 0, 8, message < 2 * odd ? INT : DOUBLE)).returns(new Outcome(0, 0, 0, 8));
        }
        assertThat(job.finish()).isEmpty();
    }
}
