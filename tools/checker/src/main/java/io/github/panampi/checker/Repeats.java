package io.github.panampi.checker;

import io.github.panampi.checker.Sites.Described;
import io.github.panampi.checker.log.Outcome;
import io.github.panampi.tool.CommInfo;
import io.github.panampi.tool.Invocation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Knows blocking calls by their {@linkplain Invocation#digest digests}, so that one which a loop repeats is logged without
 * being decoded. The entries are immutable, and losing one costs only time, so threads need no lock.
 */
final class Repeats {
    private static final int SLOTS = 1 << 12;

    /**
     * A call as it was last time.
     *
     * @param described null if it is not logged
     * @param ending the digest after it, for which the outcomes hold, or 0
     */
    record Seen(long digest, @Nullable Described described, CommInfo comm, long ending, List<Outcome> outcomes) {}

    private final @Nullable Seen[] slots = new Seen[SLOTS];

    @Nullable
    Seen find(long digest) {
        Seen seen = slots[(int) digest & (SLOTS - 1)];
        return seen != null && seen.digest == digest ? seen : null;
    }

    void remember(long digest, @Nullable Described described, CommInfo comm, long ending, List<Outcome> outcomes) {
        if (digest != 0) {
            slots[(int) digest & (SLOTS - 1)] = new Seen(digest, described, comm, ending, outcomes);
        }
    }
}
