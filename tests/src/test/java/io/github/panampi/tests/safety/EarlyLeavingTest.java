package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.safety.Leaver.Way;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A rank leaves while its peer waits. The jobs run under a bare mpiexec where they can, so that the runtime alone must
 * end them. What depends only on the JVM is tried on one library.
 */
class EarlyLeavingTest {
    private static final String THROWN = "failed in thread \"main\": java.lang.IllegalStateException: boom";
    private static final String NO_MEMORY = "failed in thread \"main\": java.lang.OutOfMemoryError";
    private static final String EXITED = "called System.exit(3) before closing";

    @EachRuntime
    void anExceptionInRunEndsTheJobAfterTheProgramsHandler(Library library, Model model) {
        ends(leave(library, model, Way.THROW_IN_RUN).asShipped(), 1, THROWN).assertPrintedOnce(Leaver.HANDLER);
    }

    @EachRuntime
    void aFullHeapInRunEndsTheJob(Library library, Model model) {
        ends(leave(library, model, Way.FULL_HEAP_IN_RUN).asShipped().jvm("-Xmx16m"), 1, NO_MEMORY);
    }

    @EachRuntime
    void anExceptionThroughAScopeAndTheRuntimeSkipsCollectiveCleanUp(Library library, Model model) {
        ends(leave(library, model, Way.THROW_IN_SCOPE), 1, THROWN).assertPrintedOnce("Leaver.boom(Leaver.java:");
    }

    @EachRuntime
    void anExceptionEndsTheJobThoughAnotherThreadLivesOn(Library library, Model model) {
        ends(leave(library, model, Way.THROW_BESIDE_THREAD), 1, THROWN).assertPrintedOnce(Leaver.HANDLER);
    }

    @EachRuntime
    void theStatusOfAnEarlyExitIsKeptThoughHooksClose(Library library, Model model) {
        ends(leave(library, model, Way.EXIT_3_WITH_CLOSING_HOOKS), 3, EXITED).assertPrintedOnce("Leaver.main(");
    }

    @EachRuntime
    void anEarlyExitWithZeroDoesNotLookLikeSuccess(Library library, Model model) {
        ends(leave(library, model, Way.EXIT_0), 1, "called System.exit(0) before closing");
    }

    /** OpenSHMEM's own exit handler would wait for the other PE. */
    @Matrix.EachShmem
    void aHaltEndsTheJobWithItsStatus(Library library) {
        leave(library, Model.SHMEM, Way.HALT_3).run().assertStatus(3);
    }

    @ParameterizedTest(name = "{0} {3}")
    @CsvSource(delimiter = '|', textBlock = """
            FULL_HEAP_IN_BLOCK         | 1 | java.lang.OutOfMemoryError               | -Xmx16m -XX:+UseG1GC
            FULL_HEAP_IN_MAIN          | 1 | java.lang.OutOfMemoryError               | -Xmx16m -XX:+UseG1GC
            FULL_HEAP_IN_BLOCK         | 1 | java.lang.OutOfMemoryError               | -Xmx32m -XX:+UseZGC
            STACK_OVERFLOW             | 1 | java.lang.StackOverflowError             | -Xss512k
            THROW_IN_BLOCK             | 1 | IllegalStateException: boom              | -ea
            THROW_THROUGH_FINALLY      | 1 | IllegalStateException: boom              | -ea
            THROW_ON_WORKER            | 1 | failed in thread "worker"                | -ea
            THROW_ON_CALLING_WORKER    | 1 | failed in thread "worker"                | -ea
            THROW_WITH_EARLIER_HANDLER | 1 | IllegalStateException: boom              | -ea
            THROW_AND_CATCH            | 1 | exception, which the program then caught | -ea
            EXIT_3                     | 3 | called System.exit(3)                    | -ea
            EXIT_3_WITH_STUCK_HOOK     | 3 | called System.exit(3)                    | -Dpanampi.grace=2
            EXIT_3_AFTER_LOGGING_SETUP | 3 | called System.exit(3)                    | -ea
            EXIT_3_AFTER_LOGGING_RESET | 3 | called System.exit(3)                    | -ea
            ABORT_7                    | 7 | aborted the job with status 7            | -ea
            """)
    void everyOtherWayOfLeavingEndsTheJob(Way way, int status, String cause, String options) {
        ends(leave(Matrix.any(), Model.MPI, way).asShipped().jvm(options.split(" ")), status, cause);
    }

    @Test
    void anExceptionIsSeenInAProgramThatJavaRunsFromSource(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Source.java"), """
                void main() {
                    try (var mpi = io.github.panampi.mpi.Mpi.open()) {
                        if (mpi.world().rank() == 1) throw new IllegalStateException("boom");
                        mpi.world().barrier();
                    }
                }
                """);
        Job.of(Matrix.any(), source.toString())
                .asShipped()
                .run()
                .assertStatus(1)
                .assertPrintedOnce("rank 1 of 2 " + THROWN);
    }

    private static Job leave(Library library, Model model, Way way) {
        return Job.viaMpiexec(library, Leaver.class)
                .env("PANAMPI_LIBRARY", library.file().toString())
                .jvm("-Dpanampi.grace=600") // The deadline would hide a hang.
                .args(model.name(), way.name());
    }

    private static Result ends(Job job, int status, String cause) {
        Result result = job.run()
                .assertStatus(status)
                .assertPrintedOnce("panampi:")
                .assertPrintedOnce(cause)
                .assertPrintedOnce(Leaver.HOOK);
        assertThat(result.stderr()).startsWith("panampi: rank 1 of 2 ");
        assertThat(result.output()).doesNotContain("MPI_ABORT", "MPI_Abort", "\0", "got past");
        return result;
    }
}
