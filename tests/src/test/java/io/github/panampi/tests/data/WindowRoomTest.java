package io.github.panampi.tests.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.panampi.memory.Type;
import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Window;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymLongs;
import io.github.panampi.tests.support.Job;
import io.github.panampi.tests.support.Library;
import io.github.panampi.tests.support.Matrix;
import java.util.List;
import java.util.function.LongFunction;

/** Jobs whose {@code /dev/shm} has 64 MiB, as a container's does. */
class WindowRoomTest {
    private static final long MIB = 1 << 20;

    @Matrix.EachMpi
    void aWindowThatDoesNotFitIsTheSameExceptionOnEveryRank(Library library) {
        Job.of(library, Greedy.class)
                .args(Boolean.toString(library.hasShmem()))
                .withOwnSharedMemory("64m")
                .run()
                .assertStatus(0)
                .assertPrintedOnce("went on");
    }

    static final class Greedy {
        public static void main(String[] args) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                tryEachSize(world, bytes -> Window.allocate(world, Type.BYTE, bytes));
                tryEachSize(world, bytes -> Window.allocateShared(world, Type.BYTE, bytes));
                Window.allocate(mpi.self(), Type.BYTE, 80 * MIB).close();
                if (Boolean.parseBoolean(args[0])) {
                    // The symmetric heap lies elsewhere.
                    try (Shmem shmem = Shmem.open();
                            SymLongs longs = shmem.longs(10 * MIB)) {
                        assertThat(longs.get(10 * MIB - 1, 1 - shmem.myPe())).isZero();
                    }
                }
                if (world.rank() == 0) {
                    System.out.println("went on");
                }
            });
        }

        private static void tryEachSize(Comm world, LongFunction<Window<byte[]>> windows) {
            assertRefused(world, windows, 40 * MIB);
            assertRefused(world, windows, world.rank() * 70L * MIB);
            // Each takes more than half, and so needs the room of the one before.
            for (int i = 0; i < 3; i++) {
                try (Window<byte[]> _ = windows.apply(20 * MIB)) {
                    assertRefused(world, windows, 20 * MIB);
                }
            }
        }

        private static void assertRefused(Comm world, LongFunction<Window<byte[]>> windows, long bytes) {
            MpiException refusal = assertThatExceptionOfType(MpiException.class)
                    .isThrownBy(() -> windows.apply(bytes))
                    .withMessageContaining("/dev/shm")
                    .actual();
            assertThat(refusal.errorClass()).isEqualTo(ErrorClass.NO_MEM);
            List<String> all = world.allGatherObjects(refusal.getMessage(), Codec.utf8());
            assertThat(all).containsOnly(refusal.getMessage());
        }
    }
}
