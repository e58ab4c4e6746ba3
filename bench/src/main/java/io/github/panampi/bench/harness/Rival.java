package io.github.panampi.bench.harness;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One way to do the work of a {@link Comparison}.
 *
 * @param name what the report calls it
 * @param work does the work a given number of times; this alone is timed
 * @param payload the data that the work moves, if any
 */
public record Rival(String name, IntConsumer work, @Nullable Payload payload) {
    /** Makes a rival that moves no data. */
    public Rival(String name, IntConsumer work) {
        this(name, work, null);
    }

    /** Data that is new in each round, so that a rival which moves nothing is caught. */
    public interface Payload {
        /** Fills the buffers before a round. */
        void prepare(int round);

        /** Throws unless that round, of so many repeats, left the right result. */
        void check(int round, int repeats);
    }
}
