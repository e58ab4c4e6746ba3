package io.github.panampi.cli;

import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.shmem.Shmem;

/** The programs that {@code panampi doctor} runs on two ranks. */
final class SelfCheck {
    static final int RANKS = 2;

    private SelfCheck() {}

    static final class OfMpi {
        private OfMpi() {}

        static void main() {
            Mpi.run(mpi -> requireAll(mpi.world().allReduce(1L, Op.SUM)));
        }
    }

    static final class OfShmem {
        private OfShmem() {}

        static void main() {
            try (Shmem shmem = Shmem.open()) {
                shmem.barrierAll();
                requireAll(shmem.peCount());
            }
        }
    }

    private static void requireAll(long counted) {
        if (counted != RANKS) {
            throw new IllegalStateException("The job counted " + counted + " ranks, not " + RANKS);
        }
    }
}
