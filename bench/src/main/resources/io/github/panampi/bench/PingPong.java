import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import java.util.Arrays;

/** The twin of ping_pong.c, on Java arrays. */
public class PingPong {
    private static final int ROUNDS = 41;
    private static final int REPEATS = 50;

    public static void main(String[] args) {
        double[] out = new double[Integer.parseInt(args[0]) / 8];
        double[] in = new double[out.length];
        double[] nanos = new double[ROUNDS];
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            int rank = world.rank();
            for (int round = 0; round < ROUNDS; round++) {
                Arrays.fill(out, round + rank);
                world.barrier();
                long start = System.nanoTime();
                for (int i = 0; i < REPEATS; i++) {
                    if (rank == 0) {
                        world.send(Buf.of(out), 1, 0);
                    }
                    world.recv(Buf.of(in), 1 - rank, 0);
                    if (rank == 1) {
                        world.send(Buf.of(out), 0, 0);
                    }
                }
                nanos[round] = (System.nanoTime() - start) / (2.0 * REPEATS);
                if (in[in.length - 1] != round + 1 - rank) {
                    throw new AssertionError("Wrong data in round " + round);
                }
            }
            Arrays.sort(nanos);
            if (rank == 0) {
                System.out.println("nanos " + nanos[ROUNDS / 2]);
            }
        });
    }
}
