package mpi;

import io.github.panampi.mpi.MpiException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A send or a receive in flight. It is null once a wait or a test has given its status. The methods on arrays pass over
 * null requests and null entries, and set {@link Status#index}.
 */
public class Request {
    /** The library's request, and the receive that is to be finished when it completes. */
    record Active(io.github.panampi.mpi.Request typed, Transfers.@Nullable Receive receive) {}

    @Nullable
    Active active;

    /** Whether the library's request is complete, so that the typed methods on lists would pass over it. */
    boolean seen;

    Request(@Nullable Active active) {
        this.active = active;
    }

    /** Waits until it is complete ({@code MPI_Wait}). */
    public Status Wait() {
        Active ending = active;
        if (ending == null) {
            return new Status();
        }
        return Errors.get(() -> {
            try {
                var status = ending.typed.await();
                return ending.receive == null ? new Status() : ending.receive.finish(status);
            } finally {
                retire();
            }
        });
    }

    /** Returns the status if it is complete, and else null ({@code MPI_Test}). */
    public @Nullable Status Test() {
        Active known = active;
        return known == null || Errors.get(() -> hasEnded(known)) ? Wait() : null;
    }

    private static boolean hasEnded(Active operation) {
        try {
            return operation.typed.test();
        } catch (MpiException thrownAgainByWait) {
            return true;
        }
    }

    final void retire() {
        active = null;
        seen = false;
    }

    /** Tells whether nothing is in flight. */
    public boolean Is_null() {
        return active == null;
    }

    /** Asks for a receive to be cancelled; a send goes on. Either must still be waited for ({@code MPI_Cancel}). */
    public void Cancel() {
        Active known = active;
        if (known != null && known.receive != null) {
            Errors.run(known.typed::cancel);
        }
    }

    /** Does nothing: the runtime keeps an operation until it ends. */
    @Override
    @SuppressWarnings({"removal", "Finalize"})
    public void finalize() {}

    /** Waits until all are complete ({@code MPI_Waitall}). */
    public static Status[] Waitall(@Nullable Request[] requests) {
        return new Batch(requests).awaitAll();
    }

    /** Returns the statuses if all are complete, and else null ({@code MPI_Testall}). */
    public static Status @Nullable [] Testall(@Nullable Request[] requests) {
        return new Batch(requests).testAll();
    }

    /** Waits until one more is complete. With none in flight, the index is undefined ({@code MPI_Waitany}). */
    public static Status Waitany(@Nullable Request[] requests) {
        Status[] done = new Batch(requests).some(1, typed -> io.github.panampi.mpi.Request.awaitAny(typed).stream());
        return done.length == 0 ? new Status().at(MPI.UNDEFINED) : done[0];
    }

    /** Returns the status of one more that is complete, or null if there is none ({@code MPI_Testany}). */
    public static @Nullable Status Testany(@Nullable Request[] requests) {
        Status[] done = new Batch(requests).some(1, typed -> io.github.panampi.mpi.Request.testAny(typed).stream());
        return done.length == 0 ? null : done[0];
    }

    /** Waits until more are complete. With none in flight, it returns null ({@code MPI_Waitsome}). */
    public static Status @Nullable [] Waitsome(@Nullable Request[] requests) {
        Status[] done = new Batch(requests)
                .some(requests.length, typed -> IntStream.of(io.github.panampi.mpi.Request.awaitSome(typed)));
        return done.length == 0 ? null : done;
    }

    /** Returns the statuses of those that are complete, which may be none ({@code MPI_Testsome}). */
    public static Status[] Testsome(@Nullable Request[] requests) {
        return new Batch(requests)
                .some(requests.length, typed -> IntStream.of(io.github.panampi.mpi.Request.testSome(typed)));
    }
}
