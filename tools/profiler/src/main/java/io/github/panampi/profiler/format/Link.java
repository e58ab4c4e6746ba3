package io.github.panampi.profiler.format;

/** The data that went from one world rank to another. It is recorded by the rank that sent, put or got it. */
public record Link(int from, int to, long messages, long bytes) {
    /** Refuses what no job writes. */
    public Link {
        Require.counts(from, to, messages, bytes);
    }

    /** Returns a number for a pair of ranks. The multiplication keeps pairs apart in a hash table. */
    public static long key(int from, int to) {
        return ((long) from << Integer.SIZE | to) * 0x9E3779B97F4A7C15L;
    }

    Link plus(Link other) {
        return new Link(from, to, messages + other.messages, bytes + other.bytes);
    }
}
