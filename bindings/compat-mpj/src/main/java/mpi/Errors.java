package mpi;

import io.github.panampi.mpi.MpiException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns refusals and the typed API's exceptions into {@link MPIException}s, under the one error handler. */
final class Errors {
    static volatile Errhandler handler = Errhandler.RETURN;

    private Errors() {}

    static void run(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            throw translate(e);
        }
    }

    static <V extends @Nullable Object> V get(Supplier<V> query) {
        try {
            return query.get();
        } catch (RuntimeException e) {
            throw translate(e);
        }
    }

    /** Returns the exception to throw, unless the handler ends the job. */
    static MPIException refuse(String problem) {
        return refuse(problem, null);
    }

    static MPIException refuse(String problem, @Nullable Throwable cause) {
        int rank = Session.rank();
        return handle(rank < 0 ? problem : problem + " (on rank " + rank + ")", cause);
    }

    private static RuntimeException translate(RuntimeException failure) {
        return switch (failure) {
            case MpiException _, IllegalArgumentException _, IllegalStateException _, UnsupportedOperationException _ ->
                handle(reworded(String.valueOf(failure.getMessage())), failure);
            default -> failure;
        };
    }

    private static String reworded(String typed) {
        return typed.replaceAll("\\bMPI_(?=COMM_(WORLD|SELF))", "MPI.")
                .replace("an empty color", "the color MPI.UNDEFINED");
    }

    private static MPIException handle(String message, @Nullable Throwable cause) {
        MPIException error = new MPIException(message);
        error.initCause(cause);
        if (handler.equals(Errhandler.FATAL) && Session.isOpen()) {
            error.printStackTrace();
            Session.mpi().abort(1);
        }
        return error;
    }
}
