package mpi;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * The request of a window's operation between fences, or after {@link Win#start}, where the operation is really the plain
 * one. Data to send is copied, so that request is complete at once. Fetched data is there only when the epoch has ended.
 */
final class EpochRequest extends Request {
    private final BooleanSupplier complete;

    EpochRequest(BooleanSupplier complete, Errors errors) {
        super(io.github.panampi.mpi.Request.of(CompletableFuture.completedFuture(true)), errors, false);
        this.complete = complete;
    }

    @Override
    io.github.panampi.mpi.Request typed() throws MPIException {
        if (!complete.getAsBoolean()) {
            throw errors.raise(
                    MPI.ERR_RMA_SYNC,
                    "Without a lock, a fetch ends with its epoch: call fence or complete before waiting for it");
        }
        return super.typed();
    }
}
