package io.github.panampi.tests.shmem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.panampi.samples.Gups;
import io.github.panampi.samples.HashTable;
import io.github.panampi.samples.MpiAndShmem;
import io.github.panampi.samples.RawShmemRing;
import io.github.panampi.samples.ShmemRing;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.tests.support.Gcc;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What takes a job of its own: options, endings, tools and the samples. */
class ShmemJobsTest {
    @Matrix.EachShmem
    void theHeapHasTheSizeThatWasAskedForAndWhatIsLeftOpenIsCleanedUp(Library library) {
        // Sandia's library warns when its heap is full.
        Result result = Job.of(library, Programs.SmallHeap.class).run();

        assertThat(result.assertStatus(0).stderr().lines())
                .allMatch(line -> library.runsSandia() && line.startsWith("[000"));
        assertThat(result.lines()).hasSize(2).allMatch(line -> line.matches("fits 8 MiB: .*8388608 bytes.*heapSize.*"));
    }

    @Test
    void aPropertyWinsOverTheProgramAndOverTheLibrarysVariable() {
        Result result = Job.of(Matrix.anyShmem(), Programs.SmallHeap.class)
                .ranks(1)
                .jvm("-Dpanampi.shmem.heapSize= 0.5 GiB")
                .env("SMA_SYMMETRIC_SIZE", "16M")
                .run();

        result.assertStatus(0).assertPrintedOnce("fits 512 MiB");
    }

    @Test
    void aBadPropertyIsNamedBeforeAnyLibraryIsLoaded() {
        Map.of("heapSize", "lots", "sameHost", "nope", "threads", "2").forEach((name, value) -> {
            System.setProperty("panampi.shmem." + name, value);
            try {
                assertThatIllegalArgumentException()
                        .isThrownBy(Shmem::open)
                        .withMessageContainingAll("panampi.shmem." + name, "'" + value + "'");
            } finally {
                System.clearProperty("panampi.shmem." + name);
            }
        });
    }

    @Matrix.EachShmem
    void anExceptionThroughEveryKindOfResourceEndsTheJob(Library library) {
        Job.of(library, Programs.Failing.class).run().assertFailure().assertPrintedOnce("out of cheese");
    }

    @Matrix.EachShmem
    void threadsShareLocksAndRunCollectivesOnTeamsOfTheirOwn(Library library) {
        Job.of(library, Programs.Threaded.class).run().assertSuccess();
    }

    @Matrix.EachShmem
    void teamsLeaveAProgramsMpiMessagesAlone(Library library) {
        Job.of(library, Programs.BesideMpi.class).ranks(3).run().assertSuccess();
    }

    @Matrix.EachShmem
    void aToolSeesEachOperationOnce(Library library) {
        Result result =
                Job.of(library, Programs.Watched.class).args("tool").run().assertSuccess();

        assertThat(result.lines())
                .containsExactly(
                        "same host: false",
                        "shmem_align",
                        "shmem_long_p",
                        "shmem_long_g",
                        library == Library.OPENMPI5 || library.runsSandia() ? "shmem_putmem_signal" : "shmem_putmem",
                        "shmem_long_test",
                        library.runsSandia() ? "shmem_int64_sum_reduce" : "shmem_long_sum_to_all",
                        "shmem_barrier",
                        "shmem_free");
    }

    @Test
    void aPreloadedToolTurnsTheSameHostPathOff() {
        Job.of(Matrix.anyShmem(), Programs.Watched.class)
                .env("LD_PRELOAD", Gcc.sharedObject("shmem/gets.c", "-ldl").toString())
                .run()
                .assertSuccess()
                .assertPrintedOnce("same host: false")
                .assertPrintedOnce("saw a get from PE 1");
    }

    @Matrix.EachShmem
    void theSamplesCheckThemselves(Library library) {
        Map.of(
                        ShmemRing.class, "3 PEs and came back as 6",
                        RawShmemRing.class, "3 PEs and came back as 6",
                        Gups.class, "786432 updates on 3 PEs, none lost",
                        HashTable.class, "3072 keys on 3 PEs have the right counts",
                        MpiAndShmem.class, "3 ranks found 9592 primes")
                .forEach((sample, line) ->
                        Job.of(library, sample).ranks(3).run().assertSuccess().assertPrintedOnce(line));
    }
}
