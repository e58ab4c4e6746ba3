package io.github.panampi.mpi.pool;

/** How long to sleep between looks for a message. A blocking receive would keep a core busy for as long as it waits. */
final class Backoff {
    private static final long LONGEST_NANOS = 2_000_000;

    private final long start = System.nanoTime();

    /** Returns a small part of the time waited so far, so that short tasks stay quick and long ones cost little. */
    long nanos() {
        return Math.min((System.nanoTime() - start) / 16, LONGEST_NANOS);
    }
}
