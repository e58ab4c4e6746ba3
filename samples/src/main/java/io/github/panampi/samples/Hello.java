package io.github.panampi.samples;

import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;

/** Every rank says hello, and together they count themselves. */
public final class Hello {
    private Hello() {}

    /** Runs on any number of ranks. */
    public static void main(String[] args) {
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            int present = world.allReduce(1, Op.SUM);
            if (present != world.size()) {
                throw new AssertionError(present + " of " + world.size() + " ranks were counted");
            }
            System.out.println("Hello from rank " + world.rank() + " of " + present + " on "
                    + mpi.library().name());
        });
    }
}
