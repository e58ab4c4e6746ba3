package io.github.panampi.mpi;

import io.github.panampi.memory.Buf;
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
        Messages.send(communicator(), data, destination, tag);
    }

    /** Receives a message ({@code MPI_Recv}). */
    default Status recv(Buf<?> into, int source, int tag) {
        return Messages.receive(communicator(), into, source, tag);
    }

    /** Sends one message and receives another, in whichever order avoids a deadlock ({@code MPI_Sendrecv}). */
    default Status sendRecv(Buf<?> data, int destination, int sendTag, Buf<?> into, int source, int receiveTag) {
        return Messages.exchange(communicator(), data, destination, sendTag, into, source, receiveTag);
    }

    /** Sends a buffer and receives into that same buffer ({@code MPI_Sendrecv_replace}). */
    default Status sendRecvInPlace(Buf<?> data, int destination, int sendTag, int source, int receiveTag) {
        return Messages.replace(communicator(), data, destination, sendTag, source, receiveTag);
    }

    /** Starts a send ({@code MPI_Isend}). Leave the buffer unchanged until the request completes. */
    default Request isend(Buf<?> data, int destination, int tag) {
        return Messages.startSend(communicator(), data, destination, tag);
    }

    /** Starts a receive ({@code MPI_Irecv}). The buffer holds the message once the request completes. */
    default Request irecv(Buf<?> into, int source, int tag) {
        return Messages.startReceive(communicator(), into, source, tag);
    }

    /** Waits for a message and describes it, without receiving it ({@code MPI_Probe}). */
    default Status probe(int source, int tag) {
        return Probes.await(communicator(), source, tag);
    }

    /** Describes a message if one has arrived, without receiving it ({@code MPI_Iprobe}). */
    default Optional<Status> iprobe(int source, int tag) {
        return Probes.poll(communicator(), source, tag);
    }

    private Communicator communicator() {
        return (Communicator) this;
    }
}
