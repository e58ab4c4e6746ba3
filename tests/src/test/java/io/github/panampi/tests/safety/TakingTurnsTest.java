package io.github.panampi.tests.safety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.panampi.junit.OnRanks;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.ThreadLevel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first thread's quick way in guards what an ordinary call does. A second thread ends it, so this is one test. */
@OnRanks(value = 2, threads = ThreadLevel.SERIALIZED)
class TakingTurnsTest {
    @Test
    void aSecondThreadIsKeptOffWhileTheFirstWaitsAndMayCallAfterwards(Mpi mpi, Comm world, @TempDir Path folder)
            throws Exception {
        Path done = Path.of(world.broadcastObject(folder.resolve("done").toString(), Codec.utf8(), 0));
        if (world.rank() == 1) {
            Await.until(() -> Files.exists(done));
            world.send(Buf.of(new int[] {7}), 0, 0);
        } else {
            Scope scope = mpi.scope();
            Buf<int[]> into = scope.allocate(Type.INT, 1);
            Thread first = Thread.currentThread();
            FutureTask<Path> intruder = started(new FutureTask<>(() -> {
                try {
                    Await.inside(first, "MPI_Recv");
                    assertThatIllegalStateException().isThrownBy(scope::close).withMessageContaining("inside a call");
                    assertThatIllegalStateException().isThrownBy(world::barrier).withMessageContaining("SERIALIZED");
                    return done;
                } finally {
                    Files.createFile(done);
                }
            }));
            world.recv(into, 1, 0);
            intruder.get();
            assertThat(into.toArray()).containsExactly(7);
            scope.close();
        }

        assertThat(started(new FutureTask<>(() -> world.allReduce(1, Op.SUM))).get())
                .isEqualTo(2);
        assertThat(world.allReduce(2, Op.SUM)).isEqualTo(4);
    }

    private static <T> FutureTask<T> started(FutureTask<T> task) {
        new Thread(task).start();
        return task;
    }
}
