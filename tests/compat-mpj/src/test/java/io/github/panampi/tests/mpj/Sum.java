package io.github.panampi.tests.mpj;

import mpi.Intracomm;
import mpi.MPI;

/** The program of the manual's page on migrating. */
final class Sum {
    private Sum() {}

    public static void main(String[] args) {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        long[] total = new long[1];
        world.Allreduce(new long[] {world.Rank()}, 0, total, 0, 1, MPI.LONG, MPI.SUM);
        IO.println("Rank " + world.Rank() + " of " + world.Size() + ": the ranks add up to " + total[0]);
        MPI.Finalize();
    }
}
