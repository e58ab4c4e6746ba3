package io.github.panampi.bench.endurance;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.shmem.Shmem;

/** The shortest job that starts a library, has two ranks meet, and ends. */
final class Visit {
    static final String DONE = "counted 2 ranks";

    private Visit() {}

    static void main(String[] args) {
        if (args[0].equals("MPI")) {
            Mpi.run(mpi -> {
                Comm world = mpi.world();
                report(world.rank(), world.allReduce(1L, Op.SUM));
            });
        } else {
            Shmem.run(shmem -> {
                shmem.barrierAll();
                report(shmem.myPe(), shmem.peCount());
            });
        }
    }

    private static void report(int rank, long count) {
        if (rank == 0) {
            System.out.println("counted " + count + " ranks");
        }
    }
}
