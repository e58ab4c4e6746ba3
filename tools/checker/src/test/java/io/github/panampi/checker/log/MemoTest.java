package io.github.panampi.checker.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tool.Operator;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoTest {
    /** Enough of one kind that many share a slot. */
    private static final int MANY = 2 * LogWriter.SLOTS;

    private record Call(Site site, Line line, List<Outcome> outcomes, Memo beginning, Memo ending) {}

    private final LogWriter remembering = new LogWriter();
    private final LogWriter plain = new LogWriter();
    private int calls;

    @ParameterizedTest
    @CsvSource({"true, false, false", "false, true, false", "false, false, true"})
    void aLogIsTheSameWithMemosWhileItsSlotsAreGivenAway(boolean manySites, boolean manyLines, boolean manyOutcomes) {
        Random random = new Random(1);
        Call first = call(0);
        List<Call> all = IntStream.range(0, MANY)
                .mapToObj(MemoTest::call)
                .map(own -> new Call(
                        (manySites ? own : first).site,
                        (manyLines ? own : first).line,
                        (manyOutcomes ? own : first).outcomes,
                        own.beginning,
                        own.ending))
                .toList();

        for (int i = 0; i < 4 * MANY; i++) {
            Call call = all.get(random.nextInt(random.nextBoolean() ? 8 : MANY));
            end(begin(call), call);
        }

        assertSameLogs();
    }

    @Test
    void aCallThatReturnsAfterAnotherHasBegunIsStillNamed() {
        Call one = call(1);
        Call other = call(2);
        for (int round = 0; round < 3; round++) {
            end(begin(one), one);
            int earlier = begin(one);
            int later = begin(other);
            end(earlier, one);
            end(later, other);
        }

        assertSameLogs();
    }

    private static Call call(int tag) {
        Site site =
                new Site("MPI_Recv", Site.Role.MESSAGE, Site.Timing.BLOCKING, -1, "", 1, tag, Operator.NONE, List.of());
        return new Call(
                site, new Line("line " + tag, true), List.of(new Outcome(0, 1, tag, 8)), new Memo(), new Memo());
    }

    private int begin(Call call) {
        remembering.began(call.site, call.line, call.beginning);
        plain.began(call.site, call.line, new long[0]);
        return calls++;
    }

    private void end(int number, Call call) {
        remembering.returned(number, call.outcomes, call.ending);
        plain.returned(number, false, call.outcomes);
    }

    private void assertSameLogs() {
        ByteBuffer expected = plain.take();
        assertThat(expected.hasRemaining()).isTrue();
        assertThat(remembering.take().mismatch(expected)).isEqualTo(-1);
    }
}
