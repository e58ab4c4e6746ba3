package io.github.panampi.profiler.format;

/** The calls of one function from one line of the program. */
public record Line(String at, String function, long calls, long nanos) {
    /** Refuses what no job writes. */
    public Line {
        Require.present(at, function);
        Require.counts(calls, nanos);
    }

    /** Returns the sum of two counts of the same line. */
    public Line plus(Line other) {
        return new Line(at, function, calls + other.calls, nanos + other.nanos);
    }
}
