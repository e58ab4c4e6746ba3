import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;

void main() {
    Mpi.run(mpi -> IO.println("ranks: " + mpi.world().allReduce(1, Op.SUM)));
}
