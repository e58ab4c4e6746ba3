package mpi;

import io.github.panampi.mpi.ErrorClass;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.MpiException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One object's error handler, through which the typed API's exceptions pass. */
final class Errors {
    static final Errors WORLD = new Errors(Errhandler.FATAL);

    interface Action {
        void run() throws MPIException;
    }

    interface Query<V extends @Nullable Object> {
        V get() throws MPIException;
    }

    /** Carries what a {@link UserFunction} threw through the typed API. */
    static final class UserFailure extends RuntimeException {
        private static final long serialVersionUID = 1;

        UserFailure(Exception cause) {
            super(cause);
        }
    }

    private volatile Errhandler handler;

    Errors(Errhandler handler) {
        this.handler = handler;
    }

    Errhandler handler() {
        return handler;
    }

    void use(Errhandler handler) {
        this.handler = Objects.requireNonNull(handler, "errhandler");
    }

    void run(Action action) throws MPIException {
        run(MPI.ERR_ARG, action);
    }

    /** Runs an action whose refusals are of one class. */
    void run(int refusal, Action action) throws MPIException {
        Session.check();
        try {
            action.run();
        } catch (RuntimeException e) {
            throw translate(refusal, e);
        }
    }

    <V extends @Nullable Object> V get(Query<V> query) throws MPIException {
        return get(MPI.ERR_ARG, query);
    }

    <V extends @Nullable Object> V get(int refusal, Query<V> query) throws MPIException {
        Session.check();
        try {
            return query.get();
        } catch (RuntimeException e) {
            throw translate(refusal, e);
        }
    }

    MPIException translate(RuntimeException failure) {
        return translate(MPI.ERR_ARG, failure);
    }

    private MPIException translate(int refusal, RuntimeException failure) {
        if (failure instanceof UserFailure) {
            if (failure.getCause() instanceof MPIException thrown) {
                return thrown;
            }
            throw (RuntimeException) Objects.requireNonNull(failure.getCause());
        }
        int errorClass = switch (failure) {
            case MpiException e -> number(e.errorClass());
            case UnsupportedOperationException _ -> MPI.ERR_UNSUPPORTED_OPERATION;
            case IllegalArgumentException _,
                    IllegalStateException _,
                    IndexOutOfBoundsException _,
                    ArithmeticException _ -> refusal;
            default -> throw failure;
        };
        return handle(new MPIException(errorClass, failure));
    }

    /** Returns the exception to throw, unless the handler ends the job. */
    MPIException raise(int errorClass, String problem) {
        return handle(misuse(errorClass, problem));
    }

    /** Does what {@code MPI_Comm_call_errhandler} and its siblings do. */
    void call(int code) throws MPIException {
        Session.check();
        if (!handler.equals(Errhandler.RETURN)) {
            throw raise(code, "The program called the error handler with the code " + code);
        }
    }

    /** Returns the exception for a buffer that does not fit its call, which no handler sees. */
    static MPIException misuse(int errorClass, String problem) {
        try {
            return new MPIException(
                    errorClass, problem + " (on rank " + Session.mpi().world().rank() + ")");
        } catch (MPIException notOpen) {
            return notOpen;
        }
    }

    private MPIException handle(MPIException error) {
        try {
            Mpi mpi = Session.mpi();
            if (!handler.equals(Errhandler.RETURN)) {
                error.printStackTrace();
                System.err.println("To catch such errors, call setErrhandler(MPI.ERRORS_RETURN).");
                abort(mpi, error.getErrorClass());
            }
            return error;
        } catch (MPIException notOpen) {
            return notOpen;
        }
    }

    /** A process keeps eight bits of its status, and zero would look like success. */
    static void abort(Mpi mpi, int code) {
        mpi.abort(Math.max(code & 0xff, 1));
    }

    /** Returns what a query gives, for a method that may throw no checked exception. */
    static <V> V unchecked(Query<V> query) {
        try {
            return query.get();
        } catch (MPIException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    private static int number(ErrorClass errorClass) {
        try {
            return MPI.class.getField("ERR_" + errorClass.name()).getInt(null);
        } catch (ReflectiveOperationException newerThanTheBinding) {
            return MPI.ERR_OTHER;
        }
    }
}
