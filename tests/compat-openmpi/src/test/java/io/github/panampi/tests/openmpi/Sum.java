package io.github.panampi.tests.openmpi;

import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** The program of the manual's page on migrating. */
final class Sum {
    private Sum() {}

    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        long[] total = new long[1];
        world.allReduce(new long[] {world.getRank()}, total, 1, MPI.LONG, MPI.SUM);
        IO.println("Rank " + world.getRank() + " of " + world.getSize() + ": the ranks add up to " + total[0]);
        MPI.Finalize();
    }
}
