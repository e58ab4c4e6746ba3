package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.TruncationOverrun.PREVENTED;

import io.github.panampi.lifecycle.Lane;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.raw.neutral.Calls.MPI_Allreduce;
import io.github.panampi.raw.neutral.Calls.MPI_Recv;
import io.github.panampi.raw.neutral.Calls.MPI_Send;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.MemorySegment;

/**
 * The calls that set a program's latency, on the runtime's {@link Lane}. Each takes only simple buffers, makes the same
 * checks as its general form, and leaves all else to that.
 */
final class Express {
    static final Lane LANE = Native.RUNTIME.lane();

    private static final Thread THREAD = LANE.thread();

    private Express() {}

    /** Tells whether this thread may use a ticket of the lane. */
    @SuppressWarnings("ReferenceEquality")
    static boolean onLaneThread() {
        return Thread.currentThread() == THREAD && !LANE.occupied();
    }

    /** On Open MPI, a long message needs what only the general form does. */
    private static boolean suitsAMessage(SegmentRegion<?> buffer) {
        return buffer.simple() && (!PREVENTED || buffer.dataSize() <= TruncationOverrun.SHORT);
    }

    static void send(Communicator comm, Buf<?> buf, int destination, int tag) {
        if (!(buf instanceof SegmentRegion<?> data && suitsAMessage(data) && LANE.enter())) {
            Messages.send(comm, buf, destination, tag);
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

    static Status receive(Communicator comm, Buf<?> buf, int source, int tag) {
        if (!(buf instanceof SegmentRegion<?> into
                && suitsAMessage(into)
                && (!PREVENTED || LandingZone.ADDRESS != 0)
                && LANE.enter())) {
            return Messages.receive(comm, buf, source, tag);
        }
        try {
            // Found while the message is still on its way, this costs no latency.
            Status expected = NativeStatus.recent(source, tag, into.dataSize());
            int code = MPI_Recv.call(
                    PREVENTED ? LANE.outThrough(LandingZone.MEMORY, into) : LANE.out(into),
                    into.count(),
                    Datatypes.of(into.type()),
                    comm.source(source),
                    Tags.toReceive(tag),
                    comm.handleOnLane(),
                    LANE.result());
            if (PREVENTED && code != 0) {
                LandingZone.clear();
            }
            check(code);
            Status status = expected != null && expected.bytes() == Statuses.bytes(LANE.result(), LANE.word())
                    ? expected
                    : NativeStatus.read(LANE.result(), LANE.word());
            ReceiveForm.checkLength(status.bytes(), into.dataSize());
            if (PREVENTED) {
                LANE.copyBackFrom(LandingZone.ADDRESS, into, status.bytes());
            } else {
                LANE.copyBack(into, status.bytes());
            }
            return status;
        } finally {
            LANE.leave();
        }
    }

    static void allReduce(Communicator comm, Buf<?> dataBuf, Buf<?> resultBuf, Op op) {
        if (!(dataBuf instanceof SegmentRegion<?> data
                && resultBuf instanceof SegmentRegion<?> result
                && data.simpleTwinOf(result)
                && op.plainHandle(data.type()) != 0
                && Operands.of(op, data.type(), comm) == null
                && LANE.enter())) {
            Reducing.toEach(Form.BLOCKING, comm, ReductionKind.TO_ALL, dataBuf, Region.of(resultBuf), op);
            return;
        }
        try {

            check(MPI_Allreduce.call(
                    LANE.in(data),
                    LANE.out(result),
                    data.count(),
                    Datatypes.of(data.type()),
                    op.plainHandle(data.type()),
                    comm.handleOnLane()));
            LANE.copyBack(result, Long.MAX_VALUE);
        } finally {
            LANE.leave();
        }
    }

    /** Reduces one value, as {@link Scalars} spells it. */
    static long allReduce(Communicator comm, Type<?> type, long bits, Op op) {
        Operands operands = Operands.of(op, type, comm);
        if (!(op.plainHandle(type) != 0 && LANE.enter())) {
            return Scalars.reduce(comm, ReductionKind.TO_ALL, type, bits, op);
        }
        try {
            MemorySegment value = LANE.in(bits);
            long datatype = Datatypes.of(type);
            if (operands != null) {
                operands.toNative(value.address(), type.dataSize());
                datatype = operands.datatype();
            }
            check(MPI_Allreduce.call(value, LANE.out(), 1, datatype, op.plainHandle(type), comm.handleOnLane()));
            if (operands != null) {
                operands.fromNative(LANE.out().address(), type.dataSize());
            }
            return LANE.bits();
        } finally {
            LANE.leaveEmptyHanded();
        }
    }
}
