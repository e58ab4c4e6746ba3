package io.github.panampi.bench.suite;

/** A {@link Halo} on a grid that wraps round. */
public class PeriodicHalo extends Halo {
    /** For JMH. */
    public PeriodicHalo() {
        super(true);
    }
}
