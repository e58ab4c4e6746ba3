package mpi;

import io.github.panampi.mpi.PersistentRequest;
import java.util.ArrayList;
import java.util.List;

/** A send or a receive that is set up once and started many times. */
public final class Prequest extends Request {
    Prequest(PersistentRequest typed, Errors errors, boolean receive) {
        super(typed, errors, receive);
        active = false;
    }

    /** Starts a round ({@code MPI_Start}). */
    public void start() throws MPIException {
        errors.run(MPI.ERR_REQUEST, ((PersistentRequest) typed())::start);
        started();
    }

    /** Starts a round of each ({@code MPI_Startall}). */
    public static void startAll(Prequest[] requests) throws MPIException {
        List<PersistentRequest> all = new ArrayList<>();
        for (Prequest request : requests) {
            all.add((PersistentRequest) request.typed());
        }
        (all.isEmpty() ? Errors.WORLD : requests[0].errors).run(MPI.ERR_REQUEST, () -> PersistentRequest.startAll(all));
        for (Prequest request : requests) {
            request.started();
        }
    }

    private void started() {
        active = true;
        seen = false;
    }
}
