package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.p2p.FastPath.LANE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.lifecycle.memory.Witness;
import io.github.panampi.memory.Buf;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.op.OpFunction;
import io.github.panampi.mpi.internal.op.Operands;
import io.github.panampi.mpi.internal.op.ReductionOp;
import io.github.panampi.mpi.internal.p2p.FastPath;
import io.github.panampi.raw.neutral.Calls.MPI_Allreduce;
import java.lang.foreign.MemorySegment;

/** The blocking all-reduce of primitives, in the manner of {@link FastPath}. */
public final class FastAllReduce {
    private FastAllReduce() {}

    public static void allReduce(Communicator comm, Buf<?> dataBuf, Buf<?> resultBuf, ReductionOp op) {
        if (!(dataBuf instanceof SegmentRegion<?> data
                && resultBuf instanceof SegmentRegion<?> result
                && data.simpleTwinOf(result)
                && onLane(comm, op, data.type(), data.dataSize())
                && Operands.of(op, data.type(), comm) == null
                && LANE.enter())) {
            Reduce.toEach(Form.BLOCKING, comm, ReductionKind.TO_ALL, dataBuf, Region.of(resultBuf), op);
            return;
        }
        try {
            if (op.plainHandle(data.type()) == 0) {
                byFunction(comm, data, result, op);
                return;
            }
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

    /** A tool must be told of a function, which the general form does. */
    private static boolean onLane(Communicator comm, ReductionOp op, Type<?> type, long bytes) {
        return op.plainHandle(type) != 0 || (op.isFunction() && !Witness.present() && ShortAllReduce.pays(comm, bytes));
    }

    private static void byFunction(Communicator comm, SegmentRegion<?> data, SegmentRegion<?> result, ReductionOp op) {
        OpFunction function = op.functionFor(data.type());
        MemorySegment incoming = LANE.outThrough(LANE.out(), result);
        LANE.copyTo(ShortAllReduce.prepare(comm, LANE.in(), data.dataSize()), data);
        long reduced = ShortAllReduce.reduce(
                comm, comm.handleOnLane(), function, data.type(), (int) data.count(), LANE.in(), incoming);
        result.deliver(reduced, Long.MAX_VALUE);
    }

    /** Reduces one value, as {@link SingleValues} spells it. */
    public static long allReduce(Communicator comm, Type<?> type, long bits, ReductionOp op) {
        Operands operands = Operands.of(op, type, comm);
        if (!(onLane(comm, op, type, type.dataSize()) && LANE.enter())) {
            return SingleValues.reduce(comm, ReductionKind.TO_ALL, type, bits, op);
        }
        try {
            if (op.plainHandle(type) == 0) {
                OpFunction function = op.functionFor(type);
                Mem.putLong(ShortAllReduce.prepare(comm, LANE.in(), type.dataSize()), bits);
                return Mem.getLong(
                        ShortAllReduce.reduce(comm, comm.handleOnLane(), function, type, 1, LANE.in(), LANE.out()));
            }
            MemorySegment value = LANE.in(bits);
            long datatype = Datatypes.of(type);
            if (operands != null) {
                operands.toNative(value.address(), type.dataSize());
                datatype = operands.datatype();
                op.announce(type, 1);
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
