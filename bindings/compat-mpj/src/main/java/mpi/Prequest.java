package mpi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A send or a receive that is started many times. Each start reads the buffer as it is then. */
public final class Prequest extends Request {
    private final Supplier<Active> round;

    Prequest(Supplier<Active> round) {
        super(null);
        this.round = round;
    }

    /** Starts a round ({@code MPI_Start}). */
    public void Start() {
        if (active != null) {
            throw Errors.refuse("The request is still in flight: wait for it before it is started again");
        }
        active = round.get();
    }

    /** Starts a round of each, and passes over null entries ({@code MPI_Startall}). */
    public static void Startall(@Nullable Prequest[] requests) {
        for (Prequest request : requests) {
            if (request != null) {
                request.Start();
            }
        }
    }
}
