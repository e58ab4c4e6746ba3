package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.tests.safety.Leaver.Way;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tests.support.StartedJob;

/** A signal reaches the command, the launcher or one rank while the job waits. */
class EndingBySignalTest {
    @EachRuntime
    void sigtermToTheCommandEndsTheJobAfterTheRanksHooks(Library library, Model model) {
        Job job = Job.viaPanampi(library, Leaver.class).args(model.name(), Way.WAIT_FOR_SIGNAL.name());
        signalLauncher(job, "TERM")
                .assertStatus(143)
                .assertPrintedOnce("panampi:")
                .assertPrintedOnce("SIGTERM received")
                .assertPrintedOnce(Leaver.SLOW_HOOK);
    }

    @EachRuntime
    void sigintToTheLauncherEndsTheJob(Library library, Model model) {
        Job job = Job.of(library, Leaver.class).args(model.name(), Way.WAIT_FOR_SIGNAL.name());
        signalLauncher(job, "INT").assertFailure();
    }

    @EachRuntime
    void aKilledRankEndsTheJobAndIsNamed(Library library, Model model) {
        Result result = signalRank(library, model, "KILL").assertStatus(137);
        assertThat(result.stderr()).containsPattern("panampi: rank 1 on \\S+ was killed by SIGKILL");
    }

    /** OpenSHMEM would ignore this signal. */
    @Matrix.EachShmem
    void aTerminatedPeRunsItsHooksAndEndsTheJob(Library library) {
        signalRank(library, Model.SHMEM, "TERM").assertStatus(143).assertPrintedOnce(Leaver.SLOW_HOOK);
    }

    private static Result signalLauncher(Job job, String signal) {
        try (StartedJob started = job.start()) {
            started.awaitLine("rank 1 is");
            started.signal(signal);
            return started.finish();
        }
    }

    private static Result signalRank(Library library, Model model, String signal) {
        Job job = Job.of(library, Leaver.class).args(model.name(), Way.WAIT_FOR_SIGNAL.name());
        try (StartedJob started = job.start()) {
            started.signal(
                    signal, Long.parseLong(started.awaitLine("rank 1 is (\\d+)").group(1)));
            return started.finish().assertPrintedOnce("panampi:");
        }
    }
}
