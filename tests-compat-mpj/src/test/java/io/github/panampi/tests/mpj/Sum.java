package io.github.panampi.tests.mpj;

import mpi.MPI;

/** The program of the manual's page on migrating. */
final class Sum {
    private Sum() {}

    public static void main(String[] args) {
        MPI.Init(args);
        int[] mine = {MPI.COMM_WORLD.Rank()};
        int[] total = new int[1];
        MPI.COMM_WORLD.Allreduce(mine, 0, total, 0, 1, MPI.INT, MPI.SUM);
        System.out.println(total[0]);
        MPI.Finalize();
    }
}
