package mpi;

import io.github.panampi.mpi.SendMode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import mpi.Transfers.Receive;
import mpi.Transfers.Send;
import mpjbuf.Buffer;
import org.jspecify.annotations.Nullable;

/** A communicator: a group of ranks, and a context in which their messages meet no others. */
public class Comm {
    /** The ranks that messages go to, which for an {@link Intercomm} is the remote group. */
    public Group group = Group.NULL;

    private final Map<Integer, Integer> attributes = new ConcurrentHashMap<>();
    private io.github.panampi.mpi.@Nullable Comm typed;
    private Group local = Group.NULL;
    private Group peers = Group.NULL;

    Comm(io.github.panampi.mpi.@Nullable Comm typed) {
        if (typed != null) {
            bind(typed);
        }
    }

    final void bind(io.github.panampi.mpi.Comm comm) {
        local = Group.of(comm.group());
        peers = comm.isInter() ? Group.of(comm.remoteGroup()) : local;
        group = peers;
        attributes.putAll(Map.of(MPI.TAG_UB, Session.largestTag(), MPI.HOST, MPI.PROC_NULL, MPI.IO, local.Rank()));
        typed = comm;
    }

    final io.github.panampi.mpi.Comm typed() {
        Session.check();
        if (typed == null) {
            throw Errors.refuse("The communicator is null, or was freed");
        }
        return typed;
    }

    final Group peers() {
        return peers;
    }

    /** Returns a destination as the typed API spells it. */
    final int peer(int rank) {
        return rank == MPI.PROC_NULL ? io.github.panampi.mpi.Comm.PROC_NULL : rank;
    }

    final int source(int rank) {
        return rank == MPI.ANY_SOURCE ? io.github.panampi.mpi.Comm.ANY_SOURCE : peer(rank);
    }

    /** Returns the number of ranks, also after {@link MPI#Finalize} ({@code MPI_Comm_size}). */
    public int Size() {
        return Group().Size();
    }

    /** Returns this process's rank, also after {@link MPI#Finalize} ({@code MPI_Comm_rank}). */
    public int Rank() {
        return Group().Rank();
    }

    /** Returns the group that this process is in ({@code MPI_Comm_group}). */
    public Group Group() {
        if (local.equals(Group.NULL)) {
            typed();
        }
        return local;
    }

    /** Returns {@link MPI#IDENT} or one of the three constants after it ({@code MPI_Comm_compare}). */
    public static int Compare(Comm comm1, Comm comm2) {
        return switch (Errors.get(() -> comm1.typed().compare(comm2.typed()))) {
            case IDENTICAL -> MPI.IDENT;
            case CONGRUENT -> MPI.CONGRUENT;
            case SIMILAR -> MPI.SIMILAR;
            case UNEQUAL -> MPI.UNEQUAL;
        };
    }

    /** Returns a communicator of the same class and ranks, with a context of its own ({@code MPI_Comm_dup}). */
    @Override
    public Object clone() {
        return new Comm(duplicate());
    }

    final io.github.panampi.mpi.Comm duplicate() {
        return Errors.get(() -> typed().dup());
    }

    /** Frees the communicator, unless it is one of the predefined ({@code MPI_Comm_free}). */
    public void Free() {
        if (typed != null && !equals(MPI.COMM_WORLD) && !equals(MPI.COMM_SELF)) {
            Errors.run(typed::close);
            typed = null;
        }
    }

    /** Tells whether this joins two groups ({@code MPI_Comm_test_inter}). */
    public boolean Test_inter() {
        return this instanceof Intercomm;
    }

    /** Joins the ranks of {@code localComm} with another group. Both leaders are in this ({@code MPI_Intercomm_create}). */
    public Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag) {
        return Errors.get(() -> new Intercomm(localComm.typed().createInter(localLeader, typed(), remoteLeader, tag)));
    }

    /** Returns {@link MPI#CART}, {@link MPI#GRAPH} or {@link MPI#UNDEFINED} ({@code MPI_Topo_test}). */
    public int Topo_test() {
        return switch (this) {
            case Cartcomm _ -> MPI.CART;
            case Graphcomm _ -> MPI.GRAPH;
            default -> MPI.UNDEFINED;
        };
    }

    /** Returns the {@code Integer} under {@link MPI#TAG_UB}, {@link MPI#HOST} or {@link MPI#IO} ({@code MPI_Attr_get}). */
    public Object Attr_get(int keyval) {
        Integer value = attributes.get(keyval);
        if (value == null) {
            throw Errors.refuse("There is no attribute with the key " + keyval);
        }
        return value;
    }

    /** Deletes an attribute ({@code MPI_Attr_delete}). */
    public void Attr_delete(int keyval) {
        attributes.remove(keyval);
    }

    /** Ends the whole job, with the low eight bits of a code as its status, or with 1 for 0 ({@code MPI_Abort}). */
    public void Abort(int errorcode) {
        Session.mpi().abort(Math.max(errorcode & 0xff, 1));
    }

    /** Sends, and returns when the buffer may be used again ({@code MPI_Send}). */
    public void Send(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        new Send(this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD).run();
    }

    /** Sends, and returns when the receive has begun ({@code MPI_Ssend}). */
    public void Ssend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        new Send(this, buf, offset, count, datatype, dest, tag, SendMode.SYNCHRONOUS).run();
    }

    /** Sends a copy, and returns at once. It needs {@link MPI#Buffer_attach} ({@code MPI_Bsend}). */
    public void Bsend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        new Send(this, buf, offset, count, datatype, dest, tag, SendMode.BUFFERED).run();
    }

    /** Sends as {@link #Send} does, so the receive need not have been posted ({@code MPI_Rsend}). */
    public void Rsend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        new Send(this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD).run();
    }

    /** Receives a message of at most {@code count} items ({@code MPI_Recv}). */
    public Status Recv(@Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
        return new Receive(this, buf, offset, count, datatype, source, tag).run();
    }

    /** Starts a {@link #Send} of the buffer as it is now ({@code MPI_Isend}). */
    public Request Isend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Request(new Send(this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD).start());
    }

    /** Starts a {@link #Ssend} of the buffer as it is now ({@code MPI_Issend}). */
    public Request Issend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Request(new Send(this, buf, offset, count, datatype, dest, tag, SendMode.SYNCHRONOUS).start());
    }

    /** Starts a {@link #Bsend} of the buffer as it is now ({@code MPI_Ibsend}). */
    public Request Ibsend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Request(new Send(this, buf, offset, count, datatype, dest, tag, SendMode.BUFFERED).start());
    }

    /** Starts a {@link #Rsend} of the buffer as it is now ({@code MPI_Irsend}). */
    public Request Irsend(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Request(new Send(this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD).start());
    }

    /** Starts a receive. The buffer holds the message once the request has given its status ({@code MPI_Irecv}). */
    public Request Irecv(@Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
        return new Request(new Receive(this, buf, offset, count, datatype, source, tag).start());
    }

    /** Sets up a {@link #Send} to be started many times ({@code MPI_Send_init}). */
    public Prequest Send_init(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Prequest(new Send(this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD)::start);
    }

    /** Sets up a {@link #Ssend} to be started many times ({@code MPI_Ssend_init}). */
    public Prequest Ssend_init(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Prequest(new Send(this, buf, offset, count, datatype, dest, tag, SendMode.SYNCHRONOUS)::start);
    }

    /** Sets up a {@link #Bsend} to be started many times ({@code MPI_Bsend_init}). */
    public Prequest Bsend_init(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Prequest(new Send(this, buf, offset, count, datatype, dest, tag, SendMode.BUFFERED)::start);
    }

    /** Sets up a {@link #Rsend} to be started many times ({@code MPI_Rsend_init}). */
    public Prequest Rsend_init(@Nullable Object buf, int offset, int count, Datatype datatype, int dest, int tag) {
        return new Prequest(new Send(this, buf, offset, count, datatype, dest, tag, SendMode.STANDARD)::start);
    }

    /** Sets up a receive to be started many times ({@code MPI_Recv_init}). */
    public Prequest Recv_init(@Nullable Object buf, int offset, int count, Datatype datatype, int source, int tag) {
        return new Prequest(new Receive(this, buf, offset, count, datatype, source, tag)::start);
    }

    /** Sends one message and receives another, in whichever order avoids a deadlock ({@code MPI_Sendrecv}). */
    public Status Sendrecv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag) {
        return new Send(this, sendbuf, sendoffset, sendcount, sendtype, dest, sendtag, SendMode.STANDARD)
                .exchange(new Receive(this, recvbuf, recvoffset, recvcount, recvtype, source, recvtag), recvbuf);
    }

    /** Sends a buffer and receives into the same one ({@code MPI_Sendrecv_replace}). */
    public Status Sendrecv_replace(
            @Nullable Object buf,
            int offset,
            int count,
            Datatype datatype,
            int dest,
            int sendtag,
            int source,
            int recvtag) {
        return Sendrecv(buf, offset, count, datatype, dest, sendtag, buf, offset, count, datatype, source, recvtag);
    }

    /** Waits for a message and describes it, without receiving it ({@code MPI_Probe}). */
    public Status Probe(int source, int tag) {
        return Errors.get(() -> new Status(typed().probe(source(source), Status.typedTag(tag))));
    }

    /** Describes a message if one has arrived, and else returns null ({@code MPI_Iprobe}). */
    public @Nullable Status Iprobe(int source, int tag) {
        return Errors.get(() -> typed().iprobe(source(source), Status.typedTag(tag)))
                .map(Status::new)
                .orElse(null);
    }

    /** Returns the bytes that items take when packed. It is 0 for objects, which grow the buffer ({@code MPI_Pack_size}). */
    public int Pack_size(int incount, Datatype datatype) {
        return datatype.bytes(incount);
    }

    /** Puts items into a buffer, which then ends with them, and returns the next position ({@code MPI_Pack}). */
    public int Pack(Object inbuf, int offset, int incount, Datatype datatype, Buffer outbuf, int position) {
        return Packing.pack(Slice.of(inbuf, offset, incount, datatype), outbuf, position);
    }

    /** Takes items from a buffer, and returns the next position ({@code MPI_Unpack}). */
    public int Unpack(Buffer inbuf, int position, Object outbuf, int offset, int outcount, Datatype datatype) {
        return Packing.unpack(inbuf, position, Slice.of(outbuf, offset, outcount, datatype));
    }
}
