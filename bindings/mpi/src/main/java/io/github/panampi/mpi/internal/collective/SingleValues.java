package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.op.Operands;
import io.github.panampi.mpi.internal.op.ReductionOp;
import io.github.panampi.raw.neutral.Calls;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;

/**
 * The collectives on one value that solvers run at every step, with nothing allocated. A value travels in the low bytes
 * of a long, which come first on the little-endian machines that are supported.
 */
public final class SingleValues {
    private SingleValues() {}

    /** Reduces to all ranks, or scans. */
    public static long reduce(Communicator comm, ReductionKind kind, Type<?> type, long bits, ReductionOp op) {
        return reduce(comm, kind, type, bits, op, kind != ReductionKind.EXCLUSIVE_SCAN || comm.rank() > 0, 0);
    }

    public static long reduceToRoot(Communicator comm, Type<?> type, long bits, ReductionOp op, int root) {
        return reduce(comm, ReductionKind.TO_ROOT, type, bits, op, comm.isRoot(root), comm.root(root));
    }

    private static long reduce(
            Communicator comm, ReductionKind kind, Type<?> type, long bits, ReductionOp op, boolean gets, int at) {
        try (Call call = enter()) {
            MemorySegment result = gets ? cell(call, 0) : MemorySegment.NULL;
            MemorySegment value = cell(call, bits);
            Operands operands = Operands.of(op, type, comm);
            if (operands != null) {
                operands.toNative(value.address(), type.dataSize());
            }
            Reduce.run(call, Form.BLOCKING, comm, kind, value, result, 1, type, 1, op, at);
            if (operands != null && gets) {
                operands.fromNative(result.address(), type.dataSize());
            }
            return gets ? Mem.getLong(result.address()) : 0;
        }
    }

    public static long broadcast(Communicator comm, Type<?> type, long bits, int root) {
        try (Call call = enter()) {
            MemorySegment value = cell(call, bits);
            check(Calls.MPI_Bcast.call(value, 1, Datatypes.of(type), comm.root(root), comm.handle(call)));
            return Mem.getLong(value.address());
        }
    }

    public static <T extends Record> T allReduce(Communicator comm, T value, ReductionOp op) {
        T[] values = arrayOf(value);
        T[] result = values.clone();
        comm.allReduce(Region.ofArray(values), Region.ofArray(result), op);
        return result[0];
    }

    @SuppressWarnings("unchecked") // The array is made of the value's own class.
    private static <T extends Record> T[] arrayOf(T value) {
        T[] values = (T[]) Array.newInstance(value.getClass(), 1);
        values[0] = value;
        return values;
    }

    private static MemorySegment cell(Call call, long bits) {
        MemorySegment cell = call.temporary(Long.BYTES);
        Mem.putLong(cell.address(), bits);
        return cell;
    }
}
