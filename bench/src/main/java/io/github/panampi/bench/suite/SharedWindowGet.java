package io.github.panampi.bench.suite;

/** A {@link WindowGet} on a window of shared memory. */
public class SharedWindowGet extends WindowGet {
    /** For JMH. */
    public SharedWindowGet() {}

    @Override
    boolean shared() {
        return true;
    }
}
