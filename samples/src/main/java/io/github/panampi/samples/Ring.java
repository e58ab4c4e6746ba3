package io.github.panampi.samples;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Request;

/** A token goes once around the ranks, and each adds its number to it. */
public final class Ring {
    private static final int TAG = 0;

    private Ring() {}

    /** Runs on any number of ranks. */
    public static void main(String[] args) {
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            int ranks = world.size();
            int next = (world.rank() + 1) % ranks;
            int previous = (world.rank() + ranks - 1) % ranks;
            long[] token = {0};
            if (world.rank() == 0) {
                // Nonblocking, so that a ring of one rank does not wait for itself.
                Request sent = world.isend(Buf.of(new long[] {1}), next, TAG);
                world.recv(Buf.of(token), previous, TAG);
                sent.await();
                if (token[0] != ranks * (ranks + 1L) / 2) {
                    throw new AssertionError("The token came back as " + token[0]);
                }
                System.out.println("The token went around " + ranks + " ranks and came back as " + token[0]);
            } else {
                world.recv(Buf.of(token), previous, TAG);
                token[0] += world.rank() + 1;
                world.send(Buf.of(token), next, TAG);
            }
        });
    }
}
