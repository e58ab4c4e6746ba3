package io.github.panampi.tests.samples;

import io.github.panampi.samples.HashJoin;
import io.github.panampi.samples.KMeans;
import io.github.panampi.samples.Sweep;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Matrix;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class AlgorithmSamplesTest {
    @Test
    void theJoinAgreesWithArithmetic() {
        long[] cents = new long[4];
        for (int order = 0; order / 9 < 500; order++) {
            cents[order / 9 % 4] += order % 1000;
        }
        Job.of(Matrix.any(), HashJoin.class)
                .ranks(3)
                .args("5000")
                .run()
                .assertSuccess()
                .assertPrintedOnce(String.format(
                        Locale.ROOT,
                        "{Accra=%d, Bergen=%d, Cusco=%d, Hanoi=%d}",
                        cents[0],
                        cents[1],
                        cents[2],
                        cents[3]));
    }

    @Test
    void kMeansFindsTheKnownCentres() {
        Job.of(Matrix.any(), KMeans.class)
                .ranks(3)
                .args("30000")
                .run()
                .assertSuccess()
                .assertPrintedOnce("Centre 0 is at 1.0, 2.0")
                .assertPrintedOnce("Centre 1 is at 9.0, 3.0")
                .assertPrintedOnce("Centre 2 is at 5.0, 10.0");
    }

    @Test
    void theSweepFindsTheHiddenFrequency() {
        Job.of(Matrix.any(), Sweep.class)
                .ranks(3)
                .args("44")
                .run()
                .assertStatus(0)
                .assertPrintedOnce("Frequency 37 fits best, with amplitude 0.25")
                .assertPrintedOnce("44 tasks done in");
    }
}
