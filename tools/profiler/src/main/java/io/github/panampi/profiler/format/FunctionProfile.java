package io.github.panampi.profiler.format;

/**
 * The calls of one function, and the data that they described, whichever call completed it.
 *
 * @param out what was sent, put or written
 * @param in what was received, got or read
 * @param own whether this is no function of the library, but work that panampi did within a call, such as copying
 */
public record FunctionProfile(
        String name, long calls, long nanos, long leastNanos, long mostNanos, Volume out, Volume in, boolean own) {
    /** Refuses what no job writes. */
    public FunctionProfile {
        Require.present(name, out, in);
        Require.counts(calls, nanos, leastNanos, mostNanos);
    }

    FunctionProfile plus(FunctionProfile other) {
        long least = calls == 0 || other.calls == 0
                ? Math.max(leastNanos, other.leastNanos)
                : Math.min(leastNanos, other.leastNanos);
        return new FunctionProfile(
                name,
                calls + other.calls,
                nanos + other.nanos,
                least,
                Math.max(mostNanos, other.mostNanos),
                out.plus(other.out),
                in.plus(other.in),
                own);
    }
}
