package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Type;
import io.github.panampi.raw.neutral.Calls.MPI_Allreduce;
import io.github.panampi.raw.neutral.Calls.MPI_Bcast;
import java.lang.foreign.MemorySegment;

/**
 * The collectives on one value that solvers run at every step, with nothing allocated. A value travels in the low bytes
 * of a long, which come first on the little-endian machines that are supported.
 */
final class Scalars {
    private Scalars() {}

    static long allReduce(Communicator comm, Type<?> type, long bits, Op op) {
        try (Call call = enter()) {
            MemorySegment result = cell(call, 0);
            check(MPI_Allreduce.call(
                    cell(call, bits), result, 1, Datatypes.of(type), op.handle(call, type), comm.handle(call)));
            return Mem.getLong(result.address());
        }
    }

    static long broadcast(Communicator comm, Type<?> type, long bits, int root) {
        try (Call call = enter()) {
            MemorySegment value = cell(call, bits);
            check(MPI_Bcast.call(value, 1, Datatypes.of(type), comm.root(root), comm.handle(call)));
            return Mem.getLong(value.address());
        }
    }

    private static MemorySegment cell(Call call, long bits) {
        MemorySegment cell = call.temporary(Long.BYTES);
        Mem.putLong(cell.address(), bits);
        return cell;
    }
}
