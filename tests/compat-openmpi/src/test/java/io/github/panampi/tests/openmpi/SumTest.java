package io.github.panampi.tests.openmpi;

import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Matrix;
import org.junit.jupiter.api.Test;

class SumTest {
    @Test
    void theManualsProgramAddsUpTheRanks() {
        Job.of(Matrix.any(), Sum.class).run().assertSuccess().assertPrintedOnce("Rank 1 of 2: the ranks add up to 1");
    }
}
