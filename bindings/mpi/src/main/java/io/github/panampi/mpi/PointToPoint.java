package io.github.panampi.mpi;

import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.p2p.BlockingMessages;
import io.github.panampi.mpi.internal.p2p.FastPath;
import io.github.panampi.mpi.internal.p2p.MessageBatch;
import io.github.panampi.mpi.internal.p2p.MessageRequests;
import io.github.panampi.mpi.internal.p2p.PartitionedRequest;
import io.github.panampi.mpi.internal.p2p.Probes;
import io.github.panampi.mpi.internal.p2p.ShortMessages;
import java.util.Objects;
import java.util.Optional;

/**
 * Messages between two ranks of a {@link Comm}.
 *
 * <p>A tag is a number from 0 to the library's limit, which is at least 32767. A receive may name
 * {@link Comm#ANY_SOURCE} and {@link Comm#ANY_TAG}, and any peer may be {@link Comm#PROC_NULL}. A message may be shorter
 * than the buffer that receives it, whose other elements then stay as they were; a longer one is an
 * {@link MpiException} of class {@link ErrorClass#TRUNCATE}.
 */
public sealed interface PointToPoint permits Comm {
    /** Sends a message, and returns when the buffer may be used again ({@code MPI_Send}). */
    default void send(Buf<?> data, int destination, int tag) {
        FastPath.send(communicator(), data, destination, tag);
    }

    /** Sends a message in a mode ({@code MPI_Ssend}, {@code MPI_Bsend}, {@code MPI_Rsend}). */
    default void send(Buf<?> data, int destination, int tag, SendMode mode) {
        BlockingMessages.send(communicator(), data, destination, tag, mode);
    }

    /** Receives a message ({@code MPI_Recv}). */
    default Status recv(Buf<?> into, int source, int tag) {
        return FastPath.receive(communicator(), into, source, tag);
    }

    /**
     * Receives a message into a new array of just its length. To learn its source or tag, use {@link Message#recvArray}.
     *
     * @throws IllegalArgumentException if it is not a whole number of such elements, or too many; it is then dropped
     * @throws OutOfMemoryError if there is no room for the array; the message is then dropped too
     */
    default <A> A recvArray(Type<A> type, int source, int tag) {
        Objects.requireNonNull(type, "type");
        return Probes.match(communicator(), source, tag).recvArrayOrDrop(type);
    }

    /** Sends one message and receives another, in whichever order avoids a deadlock ({@code MPI_Sendrecv}). */
    default Status sendRecv(Buf<?> data, int destination, int sendTag, Buf<?> into, int source, int receiveTag) {
        return FastPath.exchange(communicator(), data, destination, sendTag, into, source, receiveTag);
    }

    /** Sends a buffer and receives into that same buffer ({@code MPI_Sendrecv_replace}). */
    default Status sendRecvInPlace(Buf<?> data, int destination, int sendTag, int source, int receiveTag) {
        return BlockingMessages.replace(communicator(), data, destination, sendTag, source, receiveTag);
    }

    /** Starts a send ({@code MPI_Isend}). Leave the buffer unchanged until the request completes. */
    default Request isend(Buf<?> data, int destination, int tag) {
        return ShortMessages.send(communicator(), data, destination, tag);
    }

    /** Starts a send in a mode ({@code MPI_Issend}, {@code MPI_Ibsend}, {@code MPI_Irsend}). */
    default Request isend(Buf<?> data, int destination, int tag, SendMode mode) {
        return MessageRequests.send(communicator(), data, destination, tag, mode);
    }

    /** Starts a receive ({@code MPI_Irecv}). The buffer holds the message once the request completes. */
    default Request irecv(Buf<?> into, int source, int tag) {
        return ShortMessages.receive(communicator(), into, source, tag);
    }

    /** Returns an empty batch, for many nonblocking messages that complete together. */
    default Batch batch() {
        return new MessageBatch(communicator());
    }

    /**
     * Starts a send and a receive as one request, whose status is the receive's. It does the work of
     * {@code MPI_Isendrecv} on every library, and cannot be cancelled.
     */
    default Request isendRecv(Buf<?> data, int destination, int sendTag, Buf<?> into, int source, int receiveTag) {
        return MessageRequests.exchange(
                communicator(), Region.of(data), destination, sendTag, into, source, receiveTag);
    }

    /** Starts {@link #isendRecv} with one buffer, which is sent from a copy ({@code MPI_Isendrecv_replace}). */
    default Request isendRecvInPlace(Buf<?> data, int destination, int sendTag, int source, int receiveTag) {
        return MessageRequests.exchange(communicator(), null, destination, sendTag, data, source, receiveTag);
    }

    /** Sets up a send to be started many times ({@code MPI_Send_init}). */
    default PersistentRequest sendInit(Buf<?> data, int destination, int tag) {
        return sendInit(data, destination, tag, SendMode.STANDARD);
    }

    /** Sets up a send in a mode ({@code MPI_Ssend_init}, {@code MPI_Bsend_init}, {@code MPI_Rsend_init}). */
    default PersistentRequest sendInit(Buf<?> data, int destination, int tag, SendMode mode) {
        return MessageRequests.sendInit(communicator(), data, destination, tag, mode);
    }

    /** Sets up a receive to be started many times ({@code MPI_Recv_init}). */
    default PersistentRequest recvInit(Buf<?> into, int source, int tag) {
        return CommRequests.add(communicator(), MessageRequests.receiveInit(communicator(), into, source, tag));
    }

    /**
     * Sets up a send in equal partitions ({@code MPI_Psend_init}). It matches only a {@link #partitionedRecvInit} of the
     * same size. Needs {@link Feature#PARTITIONED}.
     */
    default PartitionedSend partitionedSendInit(Buf<?> data, int partitions, int destination, int tag) {
        return PartitionedRequest.send(communicator(), data, partitions, destination, tag);
    }

    /** Sets up a receive in equal partitions, with no wildcards ({@code MPI_Precv_init}). Needs {@link Feature#PARTITIONED}. */
    default PartitionedReceive partitionedRecvInit(Buf<?> into, int partitions, int source, int tag) {
        return PartitionedRequest.receive(communicator(), into, partitions, source, tag);
    }

    /** Waits for a message and describes it, without receiving it ({@code MPI_Probe}). */
    default Status probe(int source, int tag) {
        return Probes.await(communicator(), source, tag);
    }

    /** Describes a message if one has arrived, without receiving it ({@code MPI_Iprobe}). */
    default Optional<Status> iprobe(int source, int tag) {
        return Probes.poll(communicator(), source, tag);
    }

    /** Waits for a message and sets it aside, which is safe where other threads receive too ({@code MPI_Mprobe}). */
    default Message mprobe(int source, int tag) {
        return Probes.match(communicator(), source, tag);
    }

    /** Sets a message aside if one has arrived ({@code MPI_Improbe}). */
    default Optional<Message> improbe(int source, int tag) {
        return Probes.pollMatch(communicator(), source, tag);
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
