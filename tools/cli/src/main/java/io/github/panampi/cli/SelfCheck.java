package io.github.panampi.cli;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Scope;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Environment;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Request;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.raw.shmem_h;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/** The programs that {@code panampi doctor} runs on two ranks. */
final class SelfCheck {
    static final int RANKS = 2;

    private static final String STANDARD = "The library implements ";

    private static final String VERSION = "The library is ";
    private static final String ARRAYS = "Long arrays are ";

    private SelfCheck() {}

    /** Returns the version of the standard that a check's output names, such as "MPI 3.1". */
    static Optional<String> standardIn(String output) {
        return after(STANDARD, output);
    }

    /** Returns what the library calls itself, according to a check's output. */
    static Optional<String> versionIn(String output) {
        return after(VERSION, output);
    }

    /** Returns what a check's output says about the way of long Java arrays into the library. */
    static Optional<String> arraysIn(String output) {
        return after(ARRAYS, output);
    }

    private static Optional<String> after(String start, String output) {
        return output.lines()
                .filter(line -> line.startsWith(start))
                .map(line -> line.substring(start.length()))
                .findFirst();
    }

    static final class OfMpi {
        private OfMpi() {}

        static void main() {
            Mpi.run(mpi -> {
                requireAll(mpi.world().allReduce(1L, Op.SUM));
                Environment.Version version = mpi.environment().standard();
                if (mpi.world().rank() == 0) {
                    System.out.println(STANDARD + "MPI " + version.major() + "." + version.minor());
                    System.out.println(VERSION + mpi.library().name());
                    System.out.println(ARRAYS
                            + (pinsArrays(mpi.self())
                                    ? "pinned, and used in place"
                                    : "copied; pinning needs the collector G1 or Shenandoah, and no -Xcheck:jni"));
                }
            });
        }

        /** A copy would reach the array only in the wait. */
        private static boolean pinsArrays(Comm self) {
            boolean inPlace;
            byte[] into = new byte[1 << 16];
            try (Request receive = self.irecv(Buf.of(into).zeroCopy(), 0, 0)) {
                self.send(Buf.of(new byte[] {1}), 0, 0);
                while (receive.peek().isEmpty()) {
                    Thread.onSpinWait();
                }
                inPlace = into[0] == 1;
                receive.await();
            }
            return inPlace;
        }
    }

    static final class OfShmem {
        private OfShmem() {}

        static void main() {
            try (Shmem shmem = Shmem.open();
                    Scope scope = shmem.scope()) {
                shmem.barrierAll();
                requireAll(shmem.peCount());
                MemorySegment major = scope.allocate(JAVA_INT);
                MemorySegment minor = scope.allocate(JAVA_INT);
                shmem_h.shmem_info_get_version(major, minor);
                if (shmem.myPe() == 0) {
                    System.out.println(STANDARD + "OpenSHMEM " + major.get(JAVA_INT, 0) + "." + minor.get(JAVA_INT, 0));
                }
            }
        }
    }

    private static void requireAll(long counted) {
        if (counted != RANKS) {
            throw new IllegalStateException("The job counted " + counted + " ranks, not " + RANKS);
        }
    }
}
