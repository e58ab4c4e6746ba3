package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.internal.codec.CodecCalls;
import io.github.panampi.mpi.internal.codec.ObjectCollective;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.p2p.ObjectReceive;
import io.github.panampi.mpi.internal.p2p.Probes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Strings and objects of any size up to 2 GiB, which a {@link Codec} turns into bytes.
 *
 * <p>Between two ranks a value is one plain message of just those bytes. A collective call first exchanges sizes, and
 * with them any failure, so that none waits: the rank that has failed throws its own exception, and the others a
 * {@link CodecException} that tells of it. In a broadcast, gather or scatter, a failure to decode shows only where it happens.
 * Collective calls need an intracommunicator.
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

    /**
     * Starts to receive a value of any size, as {@link PointToPoint#irecv} does. The request's {@code get} decodes it, and
     * throws a {@link CodecException} if it cannot, or a {@link java.util.concurrent.CancellationException} if the receive
     * was cancelled.
     */
    default <T> ValueRequest<T> irecvObject(Codec<T> codec, int source, int tag) {
        return ObjectReceive.start(communicator(), codec, source, tag);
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

    /** Sends value {@code j} of a list to rank {@code j}, and returns copies of what each rank has sent to this one. */
    default <T> List<T> allToAllObjects(List<? extends T> onePerRank, Codec<T> codec) {
        return new ObjectCollective<>(communicator(), codec).allToAll(onePerRank);
    }

    /**
     * Sends each item to the rank that a function names, and returns the items that are meant for this one. They
     * are in the order of their senders' ranks, each sender's in its own order, in a new list that may be changed.
     * Those that stay on their rank are not copied.
     *
     * <p>The items travel a few megabytes at a time, so their total size has no limit, and takes little memory beyond the
     * result's.
     */
    default <T> List<T> shuffle(Iterable<? extends T> items, Codec<T> codec, ToIntFunction<? super T> rankOf) {
        return new ObjectCollective<>(communicator(), codec).shuffle(items, rankOf);
    }

    /**
     * Returns the combination of all ranks' values on the root, and nothing elsewhere. The function must be associative, and
     * its left operand comes from the lower ranks. Both operands are copies, so it may change one and return it.
     */
    default <T> Optional<T> reduceObject(T value, Codec<T> codec, BinaryOperator<T> function, int root) {
        return new ObjectCollective<>(communicator(), codec).reduce(value, function, root);
    }

    /** Returns on every rank what {@link #reduceObject} returns on its root. */
    default <T> T allReduceObject(T value, Codec<T> codec, BinaryOperator<T> function) {
        return new ObjectCollective<>(communicator(), codec).allReduce(value, function);
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
