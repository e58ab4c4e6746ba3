package io.github.panampi.tests.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.panampi.samples.Diffusion;
import io.github.panampi.samples.Heat;
import io.github.panampi.samples.Hello;
import io.github.panampi.samples.Mailboxes;
import io.github.panampi.samples.Ring;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstSamplesTest {
    @Matrix.EachMpi
    void everyRankSaysHello(Library library) {
        Result result = Job.of(library, Hello.class).ranks(2).run().assertSuccess();
        result.assertPrintedOnce("Hello from rank 0 of 2 on ").assertPrintedOnce("Hello from rank 1 of 2 on ");
        assertEquals(2, result.lines().size(), result::toString);
    }

    @Matrix.EachMpi
    void theTokenGoesAroundTheRing(Library library) {
        Result result = Job.of(library, Ring.class).ranks(3).run().assertSuccess();
        assertEquals(List.of("The token went around 3 ranks and came back as 6"), result.lines());
    }

    @Test
    void tenThousandVirtualThreadsGetTheirMessages() {
        Result result = Job.of(Matrix.any(), Mailboxes.class).run().assertSuccess();
        assertEquals(List.of("10000 virtual threads each got their own message"), result.lines());
    }

    @Test
    void diffusionCarriesOnFromACheckpointOfAnotherNumberOfRanks(@TempDir Path folder) {
        Job.of(Matrix.any(), Diffusion.class)
                .ranks(3)
                .args("60", folder.toString())
                .run()
                .assertSuccess()
                .assertPrintedOnce("Steps 0 to 60 on 3 ranks match the formula");
        Job.of(Matrix.any(), Diffusion.class)
                .ranks(2)
                .args("70", folder.toString())
                .run()
                .assertSuccess()
                .assertPrintedOnce("Steps 50 to 70 on 2 ranks match the formula");
    }

    @Matrix.EachMpi
    void heatOnOneToFourRanksMatchesTheSerialSolve(Library library) {
        Set<String> outcomes = new HashSet<>();
        for (int ranks = 1; ranks <= 4; ranks++) {
            // Neither 2, 3 nor 4 divides 13, and in 30 steps the heat crosses every border between ranks.
            Result result = Job.of(library, Heat.class)
                    .ranks(ranks)
                    .args("13", "30")
                    .run()
                    .assertSuccess();
            result.assertPrintedOnce("Heat: 13 x 13 cells, 30 steps, " + ranks + " ranks on ")
                    .assertPrintedOnce("every cell matches the serial solve");
            outcomes.add(result.lines().getLast());
        }
        assertEquals(1, outcomes.size(), outcomes::toString);
    }
}
