package io.github.panampi.profiler.format;

/** A call that had not returned when its rank was stopped. Its time so far is also counted under its function. */
public record StuckCall(String function, String at, long nanos) {
    /** Refuses what no job writes. */
    public StuckCall {
        Require.present(function, at);
        Require.counts(nanos);
    }
}
