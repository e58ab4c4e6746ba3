package io.github.panampi.junit;

import java.io.Serializable;

/** What the driver and a rank tell each other. */
sealed interface Message extends Serializable {
    /** The driver asks for the next test. */
    record Run(TestPath test) implements Message {}

    /** Every rank has finished the test, and the driver asks what it has left behind. */
    record Inspect() implements Message {}

    /** The driver has no more tests. */
    record Finish() implements Message {}

    /** The driver has given up, and asks where the rank is. */
    record Where() implements Message {}

    /** The rank has opened its runtimes. */
    record Ready(int rank) implements Message {}

    /** The rank answers {@link Where}. */
    record Stuck(Trace trace) implements Message {}

    /** The rank has failed. This goes out at once, since the clean-up that follows may wait for its peers. */
    record Failed(Trace trace) implements Message {}

    /** An assumption or a condition did not hold on the rank. */
    record Skipped(String reason) implements Message {}

    /** The rank had walked past the test, because it orders tests differently. */
    record Missed() implements Message {}

    /** The rank has said all there is to say about the test or the finish. */
    record Done() implements Message {}
}
