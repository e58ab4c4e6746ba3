package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Allreduce;
import io.github.panampi.raw.neutral.Calls.MPI_Reduce;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** The work behind {@link Reductions}. */
final class Reducing {
    private Reducing() {}

    static void toAll(Communicator comm, Buf<?> dataBuf, Buf<?> resultBuf, Op op) {
        Region<?> data = Region.of(dataBuf);
        Region<?> result = Region.of(resultBuf);
        Buffers.checkPieces(data, result, 1);
        try (Call call = enter()) {
            allReduce(call, comm, call.in(data), call.out(result), data, op);
        }
    }

    static void toAllInPlace(Communicator comm, Buf<?> buf, Op op) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            allReduce(call, comm, Sentinels.IN_PLACE, call.inOut(data), data, op);
        }
    }

    private static void allReduce(
            Call call, Communicator comm, MemorySegment from, MemorySegment to, Region<?> data, Op op) {
        check(MPI_Allreduce.call(
                from, to, data.count(), Datatypes.of(call, data), op.handle(call, data.type()), comm.handle(call)));
        call.copyBack();
    }

    static void toRoot(Communicator comm, Buf<?> dataBuf, @Nullable Buf<?> resultBuf, Op op, int root) {
        Region<?> data = Region.of(dataBuf);
        try (Call call = enter()) {
            MemorySegment to = MemorySegment.NULL;
            if (comm.rank() == root) {
                Region<?> result = Buffers.atRoot(resultBuf);
                Buffers.checkPieces(data, result, 1);
                to = call.out(result);
            }
            reduce(call, comm, call.in(data), to, data, op, root);
        }
    }

    static void toRootInPlace(Communicator comm, Buf<?> buf, Op op, int root) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            if (comm.rank() == root) {
                reduce(call, comm, Sentinels.IN_PLACE, call.inOut(data), data, op, root);
            } else {
                reduce(call, comm, call.in(data), MemorySegment.NULL, data, op, root);
            }
        }
    }

    private static void reduce(
            Call call, Communicator comm, MemorySegment from, MemorySegment to, Region<?> data, Op op, int root) {
        check(MPI_Reduce.call(
                from,
                to,
                data.count(),
                Datatypes.of(call, data),
                op.handle(call, data.type()),
                comm.root(root),
                comm.handle(call)));
        call.copyBack();
    }
}
