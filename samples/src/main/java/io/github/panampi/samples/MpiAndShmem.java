package io.github.panampi.samples;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymInts;
import java.util.stream.IntStream;

/** Counts primes with both libraries: an OpenSHMEM counter hands out the work, and MPI adds up the results. */
public final class MpiAndShmem {
    private static final int LIMIT = 100_000;
    private static final int PRIMES_BELOW_LIMIT = 9592;
    private static final int BATCH = 1000;

    private MpiAndShmem() {}

    /** Runs on any number of ranks of Open MPI. */
    public static void main(String[] args) {
        try (Mpi mpi = Mpi.open();
                Shmem shmem = Shmem.open()) {
            Comm world = mpi.world();
            SymInts taken = shmem.ints(1);

            long mine = 0;
            for (int from = taken.fetchAdd(0, BATCH, 0); from < LIMIT; from = taken.fetchAdd(0, BATCH, 0)) {
                mine += IntStream.range(from, from + BATCH)
                        .filter(MpiAndShmem::isPrime)
                        .count();
            }
            long primes = world.allReduce(mine, Op.SUM);

            if (primes != PRIMES_BELOW_LIMIT) {
                throw new AssertionError("Counted " + primes + " primes");
            }
            if (world.rank() == 0) {
                System.out.println(world.size() + " ranks found " + primes + " primes below " + LIMIT);
            }
        }
    }

    private static boolean isPrime(int number) {
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return number > 1;
    }
}
