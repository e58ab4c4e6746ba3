package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.vendor.TruncationOverrun.PREVENTED;

import io.github.panampi.lifecycle.Lane;
import io.github.panampi.lifecycle.memory.LaneMemory;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.vendor.OverrunZone;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.MPI_Recv;
import io.github.panampi.raw.neutral.Calls.MPI_Send;
import io.github.panampi.raw.neutral.Calls.MPI_Sendrecv;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The sends and receives that set a program's latency, on the runtime's {@link Lane}. Each takes only simple buffers, makes the same
 * checks as its general form, and leaves all else to that.
 */
public final class FastPath {
    public static final Lane LANE = Native.RUNTIME.lane();

    private static final Thread THREAD = LANE.thread();

    private FastPath() {}

    /** Tells whether this thread may use a ticket of the lane. */
    @SuppressWarnings("ReferenceEquality")
    static boolean onLaneThread() {
        return Thread.currentThread() == THREAD && !LANE.occupied();
    }

    /** On Open MPI, a long message needs what only the general form does. */
    private static boolean suitsAMessage(SegmentRegion<?> buffer) {
        return buffer.simple() && (!PREVENTED || buffer.dataSize() <= LaneMemory.SHORT_ARRAY);
    }

    public static void send(Communicator comm, Buf<?> buf, int destination, int tag) {
        if (!(buf instanceof SegmentRegion<?> data && suitsAMessage(data) && LANE.enter())) {
            BlockingMessages.send(comm, buf, destination, tag, SendMode.STANDARD);
            return;
        }
        try {
            check(MPI_Send.call(
                    LANE.in(data),
                    data.count(),
                    Datatypes.of(data.type()),
                    comm.destination(destination),
                    Tags.toSend(tag),
                    comm.handleOnLane()));
        } finally {
            LANE.leave();
        }
    }

    private static boolean suitsAReceive(SegmentRegion<?> buffer) {
        return suitsAMessage(buffer) && (!PREVENTED || OverrunZone.ADDRESS != 0);
    }

    public static Status receive(Communicator comm, Buf<?> buf, int source, int tag) {
        if (!(buf instanceof SegmentRegion<?> into && suitsAReceive(into) && LANE.enter())) {
            return BlockingMessages.receive(comm, buf, source, tag);
        }
        try {
            // Found while the message is still on its way, this costs no latency.
            Status expected = NativeStatus.recent(source, tag, into.dataSize());
            int code = MPI_Recv.call(
                    incoming(into),
                    into.count(),
                    Datatypes.of(into.type()),
                    comm.source(source),
                    Tags.toReceive(tag),
                    comm.handleOnLane(),
                    LANE.result());
            return deliver(code, expected, into);
        } finally {
            LANE.leave();
        }
    }

    public static Status exchange(
            Communicator comm,
            Buf<?> sendBuf,
            int destination,
            int sendTag,
            Buf<?> receiveBuf,
            int source,
            int receiveTag) {
        if (!(sendBuf instanceof SegmentRegion<?> data
                && receiveBuf instanceof SegmentRegion<?> into
                && suitsAMessage(data)
                && suitsAReceive(into)
                && data.simpleAndApartFrom(into)
                // Open MPI cuts a rank's message to itself with no error, if the receive has started first.
                && !(TruncationOverrun.OB1 && destination == comm.rank())
                && LANE.enter())) {
            return BlockingMessages.exchange(comm, sendBuf, destination, sendTag, receiveBuf, source, receiveTag);
        }
        try {
            int code = MPI_Sendrecv.call(
                    LANE.in(data),
                    data.count(),
                    Datatypes.of(data.type()),
                    comm.destination(destination),
                    Tags.toSend(sendTag),
                    incoming(into),
                    into.count(),
                    Datatypes.of(into.type()),
                    comm.source(source),
                    Tags.toReceive(receiveTag),
                    comm.handleOnLane(),
                    LANE.result());
            return deliver(code, NativeStatus.recent(source, receiveTag, into.dataSize()), into);
        } finally {
            LANE.leave();
        }
    }

    private static MemorySegment incoming(SegmentRegion<?> into) {
        return PREVENTED ? LANE.outThrough(OverrunZone.MEMORY, into) : LANE.out(into);
    }

    private static Status deliver(int code, @Nullable Status expected, SegmentRegion<?> into) {
        if (PREVENTED && code != 0) {
            OverrunZone.clear();
        }
        check(code);
        Status status = expected != null && expected.bytes() == Statuses.bytes(LANE.result(), LANE.word())
                ? expected
                : NativeStatus.read(LANE.result(), LANE.word());
        TruncationOverrun.checkLength(status.bytes(), into.dataSize());
        if (PREVENTED) {
            into.deliver(OverrunZone.ADDRESS, status.bytes());
        } else {
            LANE.copyBack(into, status.bytes());
        }
        return status;
    }
}
