package io.github.panampi.mpi.pool;

import io.github.panampi.mpi.Codec;
import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.MpiException;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the ranks of a pool say to each other, and how a task becomes its reply. */
final class Wire {
    static final int TASK = 0;
    static final int STOP = 1;
    static final int RESULT = 2;
    static final int FAILURE = 3;

    /** A tag and its message. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Reply(int rank, int tag, byte[] bytes) implements Serializable {}

    private static final ScopedValue<Wire> PERFORMING = ScopedValue.newInstance();

    /** The values that this rank keeps as a worker, by their numbers. Only the thread that performs tasks uses it. */
    final Map<Long, Shared<?>> shared = new HashMap<>();

    private final int rank;

    /** Values go in an array, which lets them be null. */
    private final Codec<@Nullable Object[]> codec;

    Wire(Class<?> program, Predicate<Class<?>> allowed, int rank) {
        this.rank = rank;
        String home = program.getPackageName();
        codec = Codec.<@Nullable Object[]>serialized(Object[].class)
                .allow(program, CodecException.class, MpiException.class)
                .allowIf(type -> type.getPackageName().equals(Wire.class.getPackageName()))
                .allowIf(type ->
                        type.getPackageName().equals(home) || type.getName().startsWith(home + "."))
                .allowIf(allowed);
    }

    byte[] pack(@Nullable Object... values) throws IOException {
        return codec.encode(values);
    }

    /** Returns the wire that is reading or running a task on this thread. */
    static Optional<Wire> performing() {
        return PERFORMING.isBound() ? Optional.of(PERFORMING.get()) : Optional.empty();
    }

    /** Runs a task. Nothing that it does, returns or throws keeps the reply from being made. */
    Reply perform(byte[] task) {
        try {
            return ScopedValue.where(PERFORMING, this)
                    .call(() -> result(((Callable<?>) Objects.requireNonNull(unpack(task, "task", rank))).call()));
        } catch (Throwable thrown) {
            return failure(thrown);
        } finally {
            // A task's interrupt is not meant for the next one.
            Thread.interrupted();
        }
    }

    private Reply result(@Nullable Object result) {
        try {
            return new Reply(rank, RESULT, pack(new Object[] {result}));
        } catch (Throwable thrown) {
            throw new CodecException("The task's result cannot be serialized: " + thrown, thrown);
        }
    }

    /** Sends the trace as text too, for an exception that cannot be written here or read there. */
    Reply failure(Throwable original) {
        Throwable thrown = Traces.printable(original);
        String trace = Traces.of(thrown);
        byte[] exception;
        try {
            exception = pack(thrown);
        } catch (Throwable unserializable) {
            exception = new byte[0];
            trace += "It cannot be serialized: "
                    + Traces.of(unserializable).lines().findFirst().orElse("");
        }
        try {
            return new Reply(rank, FAILURE, pack(trace, exception));
        } catch (IOException e) {
            throw new AssertionError("A string and an array of bytes can always be serialized", e);
        }
    }

    /** Completes a task's future as its reply says. */
    void settle(CompletableFuture<@Nullable Object> future, Reply reply) {
        try {
            if (reply.tag() == RESULT) {
                future.complete(unpack(reply.bytes(), "result", reply.rank()));
            } else {
                Throwable thrown = exceptionOf(reply);
                // A future would take this one for its own cancellation.
                future.completeExceptionally(
                        thrown instanceof CancellationException ? new CompletionException(thrown) : thrown);
            }
        } catch (Throwable unreadable) {
            future.completeExceptionally(Traces.printable(unreadable));
        }
    }

    /** Returns the exception in the reply to a task that has failed. */
    Throwable exceptionOf(Reply reply) {
        try {
            Throwable thrown = exceptionIn(reply);
            thrown.addSuppressed(new Origin(reply.rank()));
            return thrown;
        } catch (Throwable unreadable) {
            return Traces.printable(unreadable);
        }
    }

    private Throwable exceptionIn(Reply reply) throws IOException {
        @Nullable Object[] parts = codec.decode(reply.bytes());
        byte[] exception = (byte[]) Objects.requireNonNull(parts[1]);
        try {
            // Its message may rest on a transient field, and so fail only here.
            return Traces.requirePrintable((Throwable) Objects.requireNonNull(codec.decode(exception)[0]));
        } catch (Throwable e) {
            return new CodecException(
                    "The task threw an exception that cannot travel: " + parts[0],
                    exception.length == 0 ? null : Traces.printable(e));
        }
    }

    private @Nullable Object unpack(byte[] bytes, String what, int rank) {
        try {
            return codec.decode(bytes)[0];
        } catch (IOException e) {
            throw new CodecException("Cannot decode the " + what + " of rank " + rank + ": " + e, e);
        }
    }

    /** Says in a stack trace where a task ran. */
    private static final class Origin extends Exception {
        private static final long serialVersionUID = 1;

        Origin(int rank) {
            super("The task ran on rank " + rank, null, false, false);
        }
    }
}
