package mpi;

import io.github.panampi.memory.Buf;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A message that a matched probe has set aside ({@code MPI_Message}). It is null at first, and again once received. */
public final class Message {
    private io.github.panampi.mpi.@Nullable Message typed;
    private Errors errors = Errors.WORLD;

    /** Makes a null message. */
    public Message() {}

    /** Tells whether there is no message. */
    public boolean isNull() {
        return typed == null;
    }

    /** Tells whether this is the message from {@link MPI#PROC_NULL}. */
    public boolean isNoProc() {
        return typed != null && typed.status().source() == io.github.panampi.mpi.Comm.PROC_NULL;
    }

    /** Waits for a message and becomes it ({@code MPI_Mprobe}). */
    public Status mProbe(int source, int tag, Comm comm) throws MPIException {
        errors = comm.errors;
        typed = errors.get(() -> comm.typed().mprobe(comm.source(source), Ranks.receiveTag(tag, errors)));
        return new Status(typed.status());
    }

    /** Becomes a message if one has arrived, and else returns null ({@code MPI_Improbe}). */
    public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
        errors = comm.errors;
        typed = errors.get(() -> comm.typed().improbe(comm.source(source), Ranks.receiveTag(tag, errors)))
                .orElse(null);
        return typed == null ? null : new Status(typed.status());
    }

    /** Receives the message ({@code MPI_Mrecv}). */
    public Status mRecv(Object buf, int count, Datatype type) throws MPIException {
        Buf<?> into = type.view(buf, count);
        return new Status(errors.get(() -> take().recv(into)));
    }

    /** Starts to receive the message ({@code MPI_Imrecv}). */
    public Request imRecv(Buffer buf, int count, Datatype type) throws MPIException {
        Buf<?> into = type.view(buf, count);
        return new Request(errors.get(() -> take().irecv(into)), errors, false);
    }

    private io.github.panampi.mpi.Message take() throws MPIException {
        var message = typed;
        if (message == null) {
            throw errors.raise(MPI.ERR_REQUEST, "There is no message to receive: call mProbe first");
        }
        typed = null;
        return message;
    }
}
