package mpi;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Packer;
import io.github.panampi.mpi.SendMode;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The messages between two ranks of a {@link Comm}, and packing. */
abstract class PointToPoint extends CommState {
    PointToPoint(Errors errors) {
        super(errors);
    }

    /** Sends a message ({@code MPI_Send}). */
    public void send(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        try {
            typed().send(sent(buf, count, type, dest), target(dest), Ranks.sendTag(tag, errors));
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    /** Receives a message ({@code MPI_Recv}). */
    public Status recv(Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            ByteBuffer blank = Blanks.standIn(buf, count, type);
            Buf<?> into = room(blank == null ? buf : blank, count, type, source);
            Status status = new Status(typed().recv(into, source(source), Ranks.receiveTag(tag, errors)));
            if (blank != null) {
                Blanks.checkStillBlank(blank, type);
            }
            return status;
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    /** Sends one message and receives another ({@code MPI_Sendrecv}). */
    public Status sendRecv(
            Object sendbuf,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag)
            throws MPIException {
        try {
            Buf<?> into = room(recvbuf, recvcount, recvtype, source);
            Buf<?> data = Copies.apart(data(sendbuf, sendcount, sendtype, dest), sendtype, into);
            return new Status(typed().sendRecv(
                            data,
                            target(dest),
                            Ranks.sendTag(sendtag, errors),
                            into,
                            source(source),
                            Ranks.receiveTag(recvtag, errors)));
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    /** Sends a buffer and receives into it ({@code MPI_Sendrecv_replace}). */
    public Status sendRecvReplace(Object buf, int count, Datatype type, int dest, int sendtag, int source, int recvtag)
            throws MPIException {
        return new Status(errors.get(() -> typed().sendRecvInPlace(
                        type.view(buf, count),
                        target(dest),
                        Ranks.sendTag(sendtag, errors),
                        source(source),
                        Ranks.receiveTag(recvtag, errors))));
    }

    /** Sends through the buffer of {@link MPI#attachBuffer} ({@code MPI_Bsend}). */
    public void bSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        sendIn(SendMode.BUFFERED, buf, count, type, dest, tag);
    }

    /** Sends, and waits until the receive has started ({@code MPI_Ssend}). */
    public void sSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        sendIn(SendMode.SYNCHRONOUS, buf, count, type, dest, tag);
    }

    /** Sends to a receive that has started already ({@code MPI_Rsend}). */
    public void rSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        sendIn(SendMode.READY, buf, count, type, dest, tag);
    }

    /** Starts a {@link #send} ({@code MPI_Isend}). */
    public Request iSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startIn(SendMode.STANDARD, buf, count, type, dest, tag);
    }

    /** Starts a {@link #bSend} ({@code MPI_Ibsend}). */
    public Request ibSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startIn(SendMode.BUFFERED, buf, count, type, dest, tag);
    }

    /** Starts a {@link #sSend} ({@code MPI_Issend}). */
    public Request isSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startIn(SendMode.SYNCHRONOUS, buf, count, type, dest, tag);
    }

    /** Starts a {@link #rSend} ({@code MPI_Irsend}). */
    public Request irSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startIn(SendMode.READY, buf, count, type, dest, tag);
    }

    /** Sets up a {@link #send} to be started many times ({@code MPI_Send_init}). */
    public Prequest sendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return prepareIn(SendMode.STANDARD, buf, count, type, dest, tag);
    }

    /** Sets up a {@link #bSend} to be started many times ({@code MPI_Bsend_init}). */
    public Prequest bSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return prepareIn(SendMode.BUFFERED, buf, count, type, dest, tag);
    }

    /** Sets up a {@link #sSend} to be started many times ({@code MPI_Ssend_init}). */
    public Prequest sSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return prepareIn(SendMode.SYNCHRONOUS, buf, count, type, dest, tag);
    }

    /** Sets up a {@link #rSend} to be started many times ({@code MPI_Rsend_init}). */
    public Prequest rSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return prepareIn(SendMode.READY, buf, count, type, dest, tag);
    }

    /** Starts a {@link #recv} ({@code MPI_Irecv}). */
    public Request iRecv(Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            var request = typed().irecv(room(buf, count, type, source), source(source), Ranks.receiveTag(tag, errors));
            return new Request(request, errors, true);
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    /** Sets up a {@link #recv} to be started many times ({@code MPI_Recv_init}). */
    public Prequest recvInit(Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        var request = errors.get(
                () -> typed().recvInit(room(buf, count, type, source), source(source), Ranks.receiveTag(tag, errors)));
        return new Prequest(request, errors, true);
    }

    /** Waits for a message and describes it ({@code MPI_Probe}). */
    public Status probe(int source, int tag) throws MPIException {
        return new Status(errors.get(() -> typed().probe(source(source), Ranks.receiveTag(tag, errors))));
    }

    /** Describes a message if one has arrived, and else returns null ({@code MPI_Iprobe}). */
    public @Nullable Status iProbe(int source, int tag) throws MPIException {
        return errors.get(() -> typed().iprobe(source(source), Ranks.receiveTag(tag, errors)))
                .map(Status::new)
                .orElse(null);
    }

    /** Packs data at a position, and returns the position after it ({@code MPI_Pack}). */
    public int pack(Object inbuf, int incount, Datatype type, byte[] outbuf, int position) throws MPIException {
        return errors.get(MPI.ERR_TRUNCATE, () ->
                (int) Packer.of(typed()).pack(type.view(inbuf, incount), Buf.of(outbuf), position));
    }

    /** Unpacks data from a position, and returns the position after it ({@code MPI_Unpack}). */
    public int unpack(byte[] inbuf, int position, Object outbuf, int outcount, Datatype type) throws MPIException {
        return errors.get(MPI.ERR_TRUNCATE, () ->
                (int) Packer.of(typed()).unpack(Buf.of(inbuf), position, type.view(outbuf, outcount)));
    }

    /** Returns how many bytes some items take when packed ({@code MPI_Pack_size}). */
    public int packSize(int incount, Datatype type) throws MPIException {
        long bytes = incount * type.signature().bytes();
        if (bytes < 0 || bytes > Integer.MAX_VALUE) {
            throw errors.raise(MPI.ERR_COUNT, "No array can hold " + incount + " of " + type.label());
        }
        return (int) bytes;
    }

    private void sendIn(SendMode mode, Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        errors.run(
                MPI.ERR_BUFFER,
                () -> typed().send(
                                sent(buf, count, type, dest),
                                target(dest),
                                Ranks.sendTag(tag, errors),
                                withBuffer(mode)));
    }

    private Request startIn(SendMode mode, Buffer buf, int count, Datatype type, int dest, int tag)
            throws MPIException {
        try {
            var request = typed().isend(
                            data(buf, count, type, dest), target(dest), Ranks.sendTag(tag, errors), withBuffer(mode));
            return new Request(request, errors, false);
        } catch (RuntimeException e) {
            throw errors.translate(e);
        }
    }

    private Prequest prepareIn(SendMode mode, Buffer buf, int count, Datatype type, int dest, int tag)
            throws MPIException {
        var request = errors.get(() -> typed().sendInit(
                        data(buf, count, type, dest), target(dest), Ranks.sendTag(tag, errors), withBuffer(mode)));
        return new Prequest(request, errors, false);
    }

    private static SendMode withBuffer(SendMode mode) throws MPIException {
        if (mode == SendMode.BUFFERED) {
            Session.ensureSendBuffer();
        }
        return mode;
    }

    private static Buf<?> sent(Object buffer, int count, Datatype type, int dest) throws MPIException {
        ByteBuffer blank = Blanks.standIn(buffer, count, type);
        return data(blank == null ? buffer : blank, count, type, dest);
    }

    /** At the edge of a grid, programs name memory that is not there. */
    private static Buf<?> data(Object buffer, int count, Datatype type, int peer) throws MPIException {
        return type.view(buffer, peer == MPI.PROC_NULL ? 0 : count);
    }

    /** The original receives straight into a direct buffer, so a count may reach past its end as long as no message does. */
    private static Buf<?> room(Object buffer, int count, Datatype type, int source) throws MPIException {
        return data(buffer, type.views().fitting(buffer, count), type, source);
    }
}
