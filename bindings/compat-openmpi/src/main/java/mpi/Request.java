package mpi;

import io.github.panampi.tool.Region;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An operation in flight ({@code MPI_Request}). It is null once it has been completed or freed. */
public class Request implements Freeable {
    /** Receives that were freed in flight. They must go on, and closing them would cancel them. */
    private static final Queue<io.github.panampi.mpi.Request> FREED_RECEIVES = new ConcurrentLinkedQueue<>();

    final Errors errors;
    private final boolean receive;
    private io.github.panampi.mpi.@Nullable Request typed;
    /** Whether it was started, and not yet completed through this class. */
    boolean active;
    /** Whether the typed request is complete, so that the typed methods on lists would pass over it. */
    boolean seen;

    Request(io.github.panampi.mpi.@Nullable Request typed, Errors errors, boolean receive) {
        this.typed = typed;
        this.errors = errors;
        this.receive = receive;
        this.active = typed != null;
    }

    /** Tells whether this is {@link MPI#REQUEST_NULL}, or was completed or freed. */
    public final boolean isNull() {
        return typed == null;
    }

    /** Waits until the operation is complete ({@code MPI_Wait}). */
    public final void waitFor() throws MPIException {
        waitStatus();
    }

    /** Waits until the operation is complete, and returns its status ({@code MPI_Wait}). */
    public final Status waitStatus() throws MPIException {
        if (!active) {
            return new Status(0);
        }
        // A request that refuses to be waited for yet stays active.
        var operation = typed();
        try {
            return new Status(operation.await());
        } catch (RuntimeException e) {
            throw errors.translate(e);
        } finally {
            retire();
        }
    }

    /** Completes the operation if that needs no waiting, and tells whether it did ({@code MPI_Test}). */
    public final boolean test() throws MPIException {
        return testStatus() != null;
    }

    /** Does what {@link #test} does, and returns the status, or null if the operation goes on ({@code MPI_Test}). */
    public final @Nullable Status testStatus() throws MPIException {
        return !active || isDone() ? waitStatus() : null;
    }

    /** Does what {@link #testStatus} does, but leaves the request to be completed ({@code MPI_Request_get_status}). */
    public final @Nullable Status getStatus() throws MPIException {
        if (!active) {
            return new Status(0);
        }
        return isDone() ? new Status(errors.get(typed()::await)) : null;
    }

    /** Asks for a receive to be cancelled ({@code MPI_Cancel}). Any other operation completes as usual. */
    public final void cancel() throws MPIException {
        if (typed == null) {
            throw errors.raise(MPI.ERR_REQUEST, "A null request cannot be cancelled");
        }
        if (active && receive) {
            errors.run(typed::cancel);
        }
    }

    /** Frees the request, and lets the operation go on ({@code MPI_Request_free}). */
    @Override
    public void free() throws MPIException {
        var freed = typed;
        if (freed == null) {
            return;
        }
        boolean goesOn = active && receive;
        typed = null;
        active = false;
        errors.run(() -> {
            if (goesOn) {
                closeOrKeep(FREED_RECEIVES.poll());
                closeOrKeep(FREED_RECEIVES.poll());
                // By this name the checker knows that the receive is given up, and not forgotten.
                try (Region _ = Region.begin("MPI_Request_free")) {
                    closeOrKeep(freed);
                }
            } else {
                freed.close();
            }
        });
    }

    private static void closeOrKeep(io.github.panampi.mpi.@Nullable Request receive) {
        if (receive != null && receive.test()) {
            receive.close();
        } else if (receive != null) {
            FREED_RECEIVES.add(receive);
        }
    }

    /** Waits until all are complete ({@code MPI_Waitall}). */
    public static void waitAll(Request[] requests) throws MPIException {
        waitAllStatus(requests);
    }

    /** Waits until all are complete, and returns their statuses ({@code MPI_Waitall}). */
    public static Status[] waitAllStatus(Request[] requests) throws MPIException {
        return new Batch(requests).awaitAll();
    }

    /** Completes all if that needs no waiting, and else none ({@code MPI_Testall}). */
    public static boolean testAll(Request[] requests) throws MPIException {
        return testAllStatus(requests) != null;
    }

    /** Does what {@link #testAll} does, and returns the statuses or null ({@code MPI_Testall}). */
    public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
        return new Batch(requests).testAll();
    }

    /** Waits for one and returns its index, or {@link MPI#UNDEFINED} if none is active ({@code MPI_Waitany}). */
    public static int waitAny(Request[] requests) throws MPIException {
        return waitAnyStatus(requests).getIndex();
    }

    /** Does what {@link #waitAny} does, and returns a status that holds the index ({@code MPI_Waitany}). */
    public static Status waitAnyStatus(Request[] requests) throws MPIException {
        return Objects.requireNonNull(new Batch(requests).any(true));
    }

    /** Completes one if that needs no waiting, and returns its index or {@link MPI#UNDEFINED} ({@code MPI_Testany}). */
    public static int testAny(Request[] requests) throws MPIException {
        Status status = testAnyStatus(requests);
        return status == null ? MPI.UNDEFINED : status.getIndex();
    }

    /** Does what {@link #waitAnyStatus} does, but returns null rather than wait ({@code MPI_Testany}). */
    public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
        return new Batch(requests).any(false);
    }

    /** Waits for one or more and returns their indices, or null if none is active ({@code MPI_Waitsome}). */
    public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
        return indices(waitSomeStatus(requests));
    }

    /** Does what {@link #waitSome} does, and returns statuses that hold the indices ({@code MPI_Waitsome}). */
    public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
        return new Batch(requests).some(true);
    }

    /** Completes those that need no waiting and returns their indices, or null if none is active ({@code MPI_Testsome}). */
    public static int @Nullable [] testSome(Request[] requests) throws MPIException {
        return indices(testSomeStatus(requests));
    }

    /** Does what {@link #testSome} does, and returns statuses that hold the indices ({@code MPI_Testsome}). */
    public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
        return new Batch(requests).some(false);
    }

    private static int @Nullable [] indices(Status @Nullable [] statuses) {
        return statuses == null
                ? null
                : Stream.of(statuses).mapToInt(Status::getIndex).toArray();
    }

    private boolean isDone() throws MPIException {
        try {
            seen = typed().test();
            return seen;
        } catch (RuntimeException e) {
            retire();
            throw errors.translate(e);
        }
    }

    io.github.panampi.mpi.Request typed() throws MPIException {
        if (typed == null) {
            throw errors.raise(MPI.ERR_REQUEST, "The request was freed");
        }
        return typed;
    }

    final void retire() {
        active = false;
        seen = false;
        if (!(this instanceof Prequest)) {
            typed = null;
        }
    }
}
