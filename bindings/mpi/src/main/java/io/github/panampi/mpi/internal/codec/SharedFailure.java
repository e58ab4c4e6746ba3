package io.github.panampi.mpi.internal.codec;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.CodecException;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Op;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What has gone wrong on this rank in one collective call. It is kept until the other ranks can be told, since they would wait. */
final class SharedFailure {
    /** Stands for the size of what a rank that has failed would send. */
    static final int FAILED = -1;

    private final Comm comm;
    private @Nullable Throwable failure;

    SharedFailure(Comm comm) {
        this.comm = comm;
    }

    /** Runs a step that makes no collective call, unless an earlier one has failed. */
    void attempt(Runnable step) {
        if (failure == null) {
            try {
                step.run();
            } catch (Throwable thrown) {
                failure = thrown;
            }
        }
    }

    /** Returns the size to announce for so many bytes. */
    int announce(int size) {
        return failure == null ? size : FAILED;
    }

    /** Takes what each rank has announced, and throws on all if one has failed. */
    void check(int[] sizes) {
        for (int rank = 0; rank < sizes.length; rank++) {
            if (sizes[rank] == FAILED) {
                throw spread(rank);
            }
        }
    }

    /** Throws on all ranks if one has failed since they last announced anything. */
    void agree() {
        int culprit = comm.allReduce(failure == null ? comm.size() : comm.rank(), Op.MIN);
        if (culprit < comm.size()) {
            throw spread(culprit);
        }
    }

    /** Tells every rank why one has failed, and returns what this one throws. */
    RuntimeException spread(int culprit) {
        byte[] text = reason().getBytes(StandardCharsets.UTF_8);
        text = Arrays.copyOf(text, comm.broadcast(text.length, culprit));
        comm.broadcast(Buf.of(text), culprit);
        return switch (failure) {
            case null ->
                new CodecException(
                        "The call has failed on rank " + culprit + ": " + new String(text, StandardCharsets.UTF_8),
                        null);
            case Error error -> throw error;
            case RuntimeException own -> own;
            default -> new CodecException(reason(), failure);
        };
    }

    private String reason() {
        try {
            return failure instanceof CodecException ? String.valueOf(failure.getMessage()) : "" + failure;
        } catch (RuntimeException rude) {
            return "an exception that throws another when it is printed";
        }
    }
}
