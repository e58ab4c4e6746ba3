package mpi;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * The request of a window's operation between fences, or after {@link Win#start}. The standard allows requests only under
 * a lock, and Open MPI anywhere. Here the operation is the plain one, which is complete when its epoch is.
 */
final class EpochRequest extends Request {
    private final BooleanSupplier epochEnded;

    EpochRequest(BooleanSupplier epochEnded, Errors errors) {
        super(io.github.panampi.mpi.Request.of(CompletableFuture.completedFuture(true)), errors, false);
        this.epochEnded = epochEnded;
    }

    @Override
    io.github.panampi.mpi.Request typed() throws MPIException {
        if (!epochEnded.getAsBoolean()) {
            throw errors.raise(
                    MPI.ERR_RMA_SYNC,
                    "Without a lock, a request ends with its epoch: call fence or complete before waiting for it");
        }
        return super.typed();
    }
}
