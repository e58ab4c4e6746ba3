package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.safety.HiddenFailure.Closed;
import io.github.panampi.tests.safety.HiddenFailure.Way;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.jacoco.agent.rt.RT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A rank closes on its way to failing, and nothing tells the close so. The job must end, and show the exception. */
class HiddenFailureTest {
    @EachRuntime
    void aRuntimeMayBeClosedBeforeASavedExceptionIsThrown(Library library, Model model) {
        Closed closed = model == Model.MPI ? Closed.MPI_WITH_A_WINDOW : Closed.SHMEM_WITH_AN_ARRAY;
        ends(Job.of(library, HiddenFailure.class), closed, Way.SAVED_IN_A_FIELD, 1)
                .assertPrintedOnce("failed in thread \"main\"");
    }

    /** Under a bare mpiexec this rank is inside the library's finalize when it gives up. */
    @EachRuntime
    void anExitWithAnErrorAfterClosingKeepsItsStatus(Library library, Model model) {
        Job job = Job.viaMpiexec(library, HiddenFailure.class)
                .env("PANAMPI_LIBRARY", library.file().toString());
        ends(job, Closed.valueOf(model.name()), Way.NOTED_FOR_AN_EXIT, 3)
                .assertPrintedOnce("called System.exit(3) after closing");
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource({
        "MPI, SAVED_IN_A_VARIABLE",
        "MPI, SCALA_USING",
        "MPI, KOTLIN_USE",
        "COMMUNICATOR, SAVED_IN_A_FIELD",
        "WINDOW, SCALA_USING",
        "EPOCH, KOTLIN_USE",
        "FILE, SAVED_IN_A_VARIABLE"
    })
    void anyLanguageMayCloseAnything(Closed closed, Way way) {
        ends(Job.of(Matrix.any(), HiddenFailure.class), closed, way, 1);
    }

    @Matrix.EachShmem
    void aSymmetricArrayMayBeClosedBeforeASavedExceptionIsThrown(Library library) {
        ends(Job.of(library, HiddenFailure.class), Closed.ARRAY, Way.SAVED_IN_A_VARIABLE, 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"MPI", "SCOPE"})
    void anAgentMayRewriteTheProgram(Closed closed) throws URISyntaxException {
        Path agent = Path.of(
                RT.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Job job = Job.of(Matrix.any(), HiddenFailure.class)
                .asShipped()
                .jvm("-javaagent:" + agent + "=includes=*.HiddenFailure");

        assertThat(ends(job, closed, Way.TRY_WITH_RESOURCES, 1).directory().resolve("jacoco.exec"))
                .isNotEmptyFile();
    }

    @Test
    void aHandleThatGivesUpNamesTheSetting() {
        ends(Job.of(Matrix.any(), HiddenFailure.class), Closed.SCOPE, Way.SCALA_USING, 1)
                .assertPrintedOnce("the other ranks have not come in 1 s (-Dpanampi.patience)");
    }

    private static Result ends(Job job, Closed closed, Way way, int status) {
        Result result = job.jvm("-Dpanampi.grace=600", "-Dpanampi.patience=1") // The deadline would hide a hang.
                .env("OMPI_MCA_osc", "^ucx") // It prints a line for each window.
                .args(closed.name(), way.name())
                .run()
                .assertStatus(status)
                .assertPrintedOnce("panampi:")
                .assertPrintedOnce("java.lang.IllegalStateException: boom");
        assertThat(result.stderr()).startsWith("panampi: rank 1 of 2 ");
        assertThat(result.output()).doesNotContain("got past");
        return result;
    }
}
