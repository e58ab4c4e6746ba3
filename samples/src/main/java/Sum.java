import io.github.panampi.mpi.*;

void main() {
    Mpi.run(mpi -> {
        Comm world = mpi.world();
        long total = world.allReduce((long) world.rank(), Op.SUM);
        IO.println("Rank " + world.rank() + " of " + world.size() + ": the ranks add up to " + total);
    });
}
