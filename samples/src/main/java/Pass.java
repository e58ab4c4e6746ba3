import io.github.panampi.memory.*;
import io.github.panampi.mpi.*;

static final int TAG = 0;

void main() {
    Mpi.run(mpi -> {
        Comm world = mpi.world();
        int right = (world.rank() + 1) % world.size();
        int left = (world.rank() + world.size() - 1) % world.size();

        double[] mine = {world.rank(), world.rank() + 0.5};
        double[] theirs = new double[2];
        world.sendRecv(Buf.of(mine), right, TAG, Buf.of(theirs), left, TAG);
        IO.println("Rank " + world.rank() + " got " + Arrays.toString(theirs) + " from rank " + left);
    });
}
