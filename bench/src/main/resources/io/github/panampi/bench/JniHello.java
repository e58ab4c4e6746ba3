import mpi.MPI;
import mpi.MPIException;

public class JniHello {
    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        System.out.println("Hello from rank " + MPI.COMM_WORLD.getRank() + " of " + MPI.COMM_WORLD.getSize());
        MPI.Finalize();
    }
}
