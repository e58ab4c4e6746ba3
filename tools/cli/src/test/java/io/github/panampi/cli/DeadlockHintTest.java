package io.github.panampi.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeadlockHintTest {
    private final DeadlockHint hint = new DeadlockHint(false);

    private List<String> hints(String... notices) {
        return Stream.of(notices)
                .flatMap(notice -> hint.notice(notice).stream())
                .toList();
    }

    @Test
    void theHintComesOnceAllRanksAreStalledAndNeverAgain() {
        assertThat(hints("place 2 waits+in+", "place 0 waits+in+a", "place 2 a", "stalled 2 3", "stalled 0 3"))
                .isEmpty();
        assertThat(hints("place 1 waits+in+gr%C3%B6%C3%9Fe", "stalled 1 3"))
                .singleElement()
                .asString()
                .contains("\n\teach of ranks 0, 2 waits in a\n\trank 1 waits in größe\n", "--check");
        assertThat(hints("moving 1", "stalled 1 3")).isEmpty();
    }

    @Test
    void aRankThatHasGoneOnDoesNotCount() {
        assertThat(hints("stalled 0 2", "moving 0", "stalled 1 2", "opening", "stalled x"))
                .isEmpty();
    }
}
