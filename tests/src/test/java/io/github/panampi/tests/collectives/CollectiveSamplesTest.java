package io.github.panampi.tests.collectives;

import io.github.panampi.samples.ConjugateGradient;
import io.github.panampi.samples.SampleSort;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Matrix;
import org.junit.jupiter.api.Test;

/** The samples check their own results, so these tests need only see them finish. */
class CollectiveSamplesTest {
    @Test
    void conjugateGradientFindsTheKnownSolution() {
        Job.of(Matrix.any(), ConjugateGradient.class)
                .ranks(3)
                .args("20")
                .run()
                .assertSuccess()
                .assertPrintedOnce("400 unknowns on 3 ranks");
    }

    @Test
    void sampleSortOrdersAllKeys() {
        Job.of(Matrix.any(), SampleSort.class)
                .ranks(3)
                .args("5000")
                .run()
                .assertSuccess()
                .assertPrintedOnce("15000 keys are in order");
    }
}
