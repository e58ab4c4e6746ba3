import io.github.panampi.memory.*;
import io.github.panampi.mpi.*;

static final int CELLS = 24;
static final int TAG = 0;

void main() {
    Mpi.run(mpi -> {
        Comm world = mpi.world();
        int rank = world.rank();
        int left = rank > 0 ? rank - 1 : Comm.PROC_NULL;
        int right = rank < world.size() - 1 ? rank + 1 : Comm.PROC_NULL;
        int own = CELLS * (rank + 1) / world.size() - CELLS * rank / world.size();

        double[] heat = new double[own + 2]; // this rank's cells, and a halo at each end
        heat[0] = rank == 0 ? 100 : 0;
        Buf<double[]> cells = Buf.of(heat);

        int steps = 0;
        double change;
        do {
            world.sendRecv(cells.slice(1, 1), left, TAG, cells.slice(own + 1, 1), right, TAG);
            world.sendRecv(cells.slice(own, 1), right, TAG, cells.slice(0, 1), left, TAG);
            change = world.allReduce(relax(heat), Op.MAX);
            steps++;
        } while (change > 0.01);

        double[] rod = world.gatherV(cells.slice(1, own), 0).buffer().toArray();
        if (rank == 0) {
            long[] degrees = Arrays.stream(rod).mapToLong(Math::round).toArray();
            IO.println("After " + steps + " steps: " + Arrays.toString(degrees));
        }
    });
}

/** Replaces each cell with the mean of its neighbours, and returns the largest change. */
double relax(double[] heat) {
    double[] before = heat.clone();
    double change = 0;
    for (int i = 1; i < heat.length - 1; i++) {
        heat[i] = (before[i - 1] + before[i + 1]) / 2;
        change = Math.max(change, Math.abs(heat[i] - before[i]));
    }
    return change;
}
