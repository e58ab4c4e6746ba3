package io.github.panampi.cli.report;

import io.github.panampi.profiler.format.Place;
import io.github.panampi.profiler.format.Sample;

/**
 * A rank that was in a call at a sampled instant.
 *
 * @param nanos the part of its function's exact time that it stands for
 * @param late the rank that it waited for, directly or through others, or {@link #NOBODY}
 * @param latePaused whether the collector had stopped that rank
 */
record Hit(int rank, long instant, Place place, Sample call, double nanos, int late, boolean latePaused) {
    static final int NOBODY = -1;
    /** The late rank of a call that never returned, if that is not known. */
    static final int SOMEBODY = -2;

    boolean waiting() {
        return late != NOBODY;
    }
}
