package io.github.panampi.lifecycle.tools;

import io.github.panampi.lifecycle.Interposer;
import io.github.panampi.lifecycle.tools.LibraryFamily.Likeness;
import io.github.panampi.tool.Repeat;
import io.github.panampi.tool.Tool;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one function for which its only tool has left a {@link Repeat}, by the digests of their arguments.
 * {@link SpliceClass} writes the code that asks. The entries are immutable, and losing one costs only time, so threads need no
 * lock.
 */
final class Repeats {
    /** What the digest so far is multiplied by, before the next argument is added. */
    static final long FACTOR = 0x9E3779B97F4A7C15L;

    /** The digest of a call that is not to be known again. */
    static final long NONE = 0;

    private static final int SLOT_BITS = 12;

    /** A call as it was last time. */
    final class Known {
        final Repeat repeat;
        private final long digest;
        private final LongSupplier outcome;
        private final long lastOutcome;

        private Known(long digest, Repeat repeat, LongSupplier outcome) {
            this.digest = digest;
            this.repeat = repeat;
            this.outcome = outcome;
            lastOutcome = outcome.getAsLong();
        }

        /** Ends a call that has gone as last time, and tells whether it has. */
        boolean end(int result) {
            if (result != 0 || outcome.getAsLong() != lastOutcome) {
                return false;
            }
            try {
                repeat.end();
                return true;
            } catch (Throwable thrown) {
                throw blame(thrown);
            }
        }

        void refused() {
            try {
                repeat.refused();
            } catch (Throwable thrown) {
                throw blame(thrown);
            }
        }
    }

    final Likeness likeness;

    private final Tool tool;
    private final String function;
    private final @Nullable Known[] slots = new Known[1 << SLOT_BITS];

    Repeats(Tool tool, String function, Likeness likeness) {
        this.tool = tool;
        this.function = function;
        this.likeness = likeness;
    }

    /** Adds what gives the arguments their meaning. A tool's own calls get {@link #NONE}. */
    long digest(long ofArguments) {
        ToolThread thread = ToolThread.current();
        return thread.inTool
                ? NONE
                : Identities.mix(ofArguments * FACTOR + likeness.version(), thread.programsNotes.digest());
    }

    /** Begins a call that is known, or returns null if the interceptor must take it. */
    @Nullable
    Known begin(long digest) {
        Known known = slots[(int) digest & (slots.length - 1)];
        try {
            return known != null && known.digest == digest && known.repeat.begin(ToolThread.current()) ? known : null;
        } catch (Throwable thrown) {
            throw blame(thrown);
        }
    }

    /** Remembers a call that has succeeded. */
    void remember(long digest, DecodedCall call, Repeat repeat) {
        slots[(int) digest & (slots.length - 1)] = new Known(digest, repeat, likeness.outcome(call));
    }

    private RuntimeException blame(Throwable thrown) {
        throw Interposer.endJob(ToolThread.blame(tool, function, thrown));
    }
}
