package io.github.panampi.bench.suite;

/** A {@link WindowPut} on a window of shared memory. */
public class SharedWindowPut extends WindowPut {
    /** For JMH. */
    public SharedWindowPut() {}

    @Override
    boolean shared() {
        return true;
    }
}
