package io.github.panampi.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.shmem.Cmp;
import io.github.panampi.shmem.Reduction;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import io.github.panampi.tests.support.Result;
import io.github.panampi.tests.support.StartedJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchdogTest {
    @Matrix.EachLauncher
    void eachRankOfADeadlockNamesItsCallPeerTagCommunicatorAndLine(Library library) {
        try (StartedJob job =
                Job.of(library, Deadlock.class).jvm("-Dpanampi.watchdog=0.2").start()) {
            job.awaitLine("rank 0 of 2 has been in MPI_Recv \\(peer 1, tag 7, MPI_COMM_WORLD\\) for 0.2 s");
            job.awaitLine("rank 1 of 2 has been in MPI_Wait for 0.2 s on thread \"main\"");
            job.awaitLine("waiting for MPI_Irecv \\(any peer, tag 8, MPI_COMM_WORLD\\)");
            job.awaitLine("at .*WatchdogTest\\$Deadlock.receive\\(WatchdogTest.java:\\d+\\)");
            job.signal("TERM");
            job.finish().assertFailure().assertPrintedOnce("has been in MPI_Recv");
        }
    }

    @Matrix.EachShmem
    void aLongWaitIsReportedAndTheJobGoesOn(Library library, @TempDir Path folder) throws IOException {
        Path go = folder.resolve("go");
        try (StartedJob job = Job.viaPanampi(library, Late.class, "--watchdog", "1")
                .args(go.toString())
                .start()) {
            job.awaitLine("rank 0 of 2 has been in shmem_barrier_all for 1 s");
            Files.createFile(go);
            job.awaitLine("rank 0 of 2 has been in shmem_reduce for 1 s");
            Files.delete(go);
            job.awaitLine("rank 0 of 2 has been in shmem_wait_until_any for 1 s");
            Files.createFile(go);
            job.finish().assertStatus(0).assertPrintedOnce("rank 0 of 2 has been in shmem_wait_until_any");
        }
    }

    @Test
    void aBadSettingIsRefusedByName() {
        Result result = Job.java(Deadlock.class).jvm("-Dpanampi.watchdog=soon").run();

        assertThat(result.assertFailure().stderr()).contains("-Dpanampi.watchdog must be a number of seconds");
    }

    static final class Deadlock {
        static void main() {
            Mpi.run(mpi -> receive(mpi.world()));
        }

        static void receive(Comm world) {
            if (world.rank() == 0) {
                world.recv(Buf.of(new int[1]), 1, 7);
            } else {
                world.irecv(Buf.of(new int[1]), Comm.ANY_SOURCE, 8).await();
            }
        }
    }

    static final class Late {
        static void main(String[] args) {
            Shmem.run(shmem -> {
                Path go = Path.of(args[0]);
                SymLongs word = shmem.longs(1);
                lagUntil(shmem, () -> Files.exists(go));
                shmem.barrierAll();
                lagUntil(shmem, () -> !Files.exists(go));
                shmem.world().reduce(word, word, Reduction.SUM);
                shmem.barrierAll();
                lagUntil(shmem, () -> Files.exists(go));
                word.put(0, 1, 1 - shmem.myPe());
                word.waitSet(Cmp.EQ, 1).waitUntilAny();
            });
        }

        private static void lagUntil(Shmem shmem, BooleanSupplier told) throws InterruptedException {
            while (shmem.myPe() == 1 && !told.getAsBoolean()) {
                Thread.sleep(10);
            }
        }
    }
}
