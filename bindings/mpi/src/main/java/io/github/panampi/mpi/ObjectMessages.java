package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.codec.CodecCalls;
import io.github.panampi.mpi.internal.codec.ObjectCollective;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.p2p.Probes;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Strings and objects of any size up to 2 GiB, which a {@link Codec} turns into bytes.
 *
 * <p>Between two ranks a value is one plain message of just those bytes. A collective call first exchanges sizes, and
 * with them any failure to encode, so that all ranks throw the {@link CodecException} and none waits. A failure to
 * decode shows only where it happens. Collective calls need an intracommunicator.
 */
public sealed interface ObjectMessages permits Comm {
    /** Sends a value as {@link PointToPoint#send} does. */
    default <T> void sendObject(T value, Codec<T> codec, int destination, int tag) {
        communicator().send(Buf.of(CodecCalls.encode(codec, value)), destination, tag);
    }

    /** Encodes a value and starts to send it, as {@link PointToPoint#isend} does. The value may change at once. */
    default <T> Request isendObject(T value, Codec<T> codec, int destination, int tag) {
        return communicator().isend(Buf.of(CodecCalls.encode(codec, value)), destination, tag);
    }

    /** Receives a value. To learn its source or tag, or to poll, use {@link Message#recvObject}. */
    default <T> T recvObject(Codec<T> codec, int source, int tag) {
        Objects.requireNonNull(codec, "codec");
        return Probes.match(communicator(), source, tag).recvObjectOrDrop(codec);
    }

    /** Returns the root's value: itself on the root, and a copy elsewhere. Only the root needs to give one. */
    default <T> T broadcastObject(@Nullable T value, Codec<T> codec, int root) {
        return new ObjectCollective<>(communicator(), codec).broadcast(value, root);
    }

    /** Returns copies of all ranks' values, in the order of the ranks, on the root, and an empty list elsewhere. */
    default <T> List<T> gatherObjects(T value, Codec<T> codec, int root) {
        return new ObjectCollective<>(communicator(), codec).gather(value, root);
    }

    /** Returns copies of all ranks' values, in the order of the ranks. */
    default <T> List<T> allGatherObjects(T value, Codec<T> codec) {
        return new ObjectCollective<>(communicator(), codec).allGather(value);
    }

    /** Returns a copy of this rank's value from the root's list, which has one for each rank. Only the root gives a list. */
    default <T> T scatterObjects(@Nullable List<? extends T> values, Codec<T> codec, int root) {
        return new ObjectCollective<>(communicator(), codec).scatter(values, root);
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
