package io.github.panampi.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.samples.guide.Guide;
import io.github.panampi.samples.guide.SentBytes;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Project;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** Runs the programs that the manual quotes. The tutorial's must print what the tutorial shows. */
class GuideTest {
    @Matrix.EachMpi
    void theExamplesOfTheGuidesGiveTheRightResults(Library library) {
        Result result = Job.of(library, Guide.class).run().assertStatus(0);
        result.assertPrintedOnce("The examples gave the right results");
        // conda-forge's Open MPI 5 prints that about a window which works.
        assertThat(result.stderr().lines()).allMatch(line -> line.isBlank() || line.contains("OSC UCX component"));
    }

    @Test
    void theRanksAddUp() throws IOException {
        assertShownInTheTutorial(3, Job.of(Matrix.any(), "Sum").ranks(3));
    }

    @Test
    void eachRankPassesAnArrayToTheRight() throws IOException {
        assertShownInTheTutorial(3, Job.of(Matrix.any(), "Pass").ranks(3));
    }

    @Test
    void theRodWarmsUp() throws IOException {
        assertShownInTheTutorial(1, Job.of(Matrix.any(), "Rod").ranks(2));
    }

    @Test
    void theSheetWarmsUp() throws IOException {
        assertShownInTheTutorial(1, Job.of(Matrix.any(), "Sheet").ranks(2));
    }

    @Test
    void theToolCountsTheBytesThatWereSent() {
        Job.of(Matrix.any(), "Pass")
                .jvm("-Dpanampi.tools=" + SentBytes.class.getName())
                .run()
                .assertSuccess()
                .assertPrintedOnce(2 * 2 * Double.BYTES + " bytes were sent");
    }

    @Test
    void eachPeDrawsATicketOfItsOwn() {
        List<Library> libraries = Matrix.shmem();
        Assumptions.assumeFalse(libraries.isEmpty(), "no library under test has OpenSHMEM");
        Job.of(libraries.getLast(), "Tickets")
                .run()
                .assertSuccess()
                .assertPrintedOnce("drew 0 of 2")
                .assertPrintedOnce("drew 1 of 2");
    }

    private static void assertShownInTheTutorial(int lines, Job job) throws IOException {
        Result result = job.run().assertSuccess();
        assertThat(result.lines())
                .hasSize(lines)
                .doesNotHaveDuplicates()
                .isSubsetOf(Files.readAllLines(Project.root().resolve("docs/tutorial.md")));
    }
}
