package io.github.panampi.bench.suite;

import java.util.function.IntConsumer;
import mpi.MPI;
import mpi.MPIException;

/** One rank's side of a ping-pong. It uses nothing but {@code mpi.*}, so that it can be loaded with any such jar. */
public final class CompatPlayer implements IntConsumer {
    private final Object out;
    private final Object in;
    private final int bytes;

    /** Plays with two arrays or direct buffers of some bytes. */
    public CompatPlayer(Object out, Object in, int bytes) {
        this.out = out;
        this.in = in;
        this.bytes = bytes;
    }

    @Override
    public void accept(int repeats) {
        try {
            int peer = 1 - MPI.COMM_WORLD.getRank();
            for (int i = 0; i < repeats; i++) {
                if (peer == 1) {
                    MPI.COMM_WORLD.send(out, bytes, MPI.BYTE, peer, Suite.TAG);
                }
                MPI.COMM_WORLD.recv(in, bytes, MPI.BYTE, peer, Suite.TAG);
                if (peer == 0) {
                    MPI.COMM_WORLD.send(out, bytes, MPI.BYTE, peer, Suite.TAG);
                }
            }
        } catch (MPIException e) {
            throw new IllegalStateException(e);
        }
    }
}
