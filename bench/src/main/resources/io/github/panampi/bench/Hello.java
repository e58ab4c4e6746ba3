import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;

public class Hello {
    public static void main(String[] args) {
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            System.out.println("Hello from rank " + world.rank() + " of " + world.size());
        });
    }
}
