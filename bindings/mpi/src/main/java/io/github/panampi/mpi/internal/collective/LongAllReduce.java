package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_BYTE;
import static io.github.panampi.raw.neutral.Constants.MPI_INT32_T;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.op.OpFunction;
import io.github.panampi.raw.neutral.Calls.MPI_Allgatherv;
import io.github.panampi.raw.neutral.Calls.MPI_Alltoallv;
import io.github.panampi.raw.neutral.Calls.PMPI_Allreduce;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The blocking all-reduce of a long buffer by a user's function. Each rank gets its share of the elements from all ranks and
 * combines them. Unless a function has thrown, the shares are then gathered.
 *
 * <p>A {@link UserOpReduction} would copy all elements twice more, and MPICH would leave all the arithmetic to one rank.
 */
final class LongAllReduce {
    /** With shorter shares, the further messages cost more than is saved. */
    private static final long LEAST_SHARE = 32 << 10;

    private static final int NOBODY = -1;

    private LongAllReduce() {}

    /** Tells all ranks alike whether to reduce so many bytes in this way. */
    static boolean pays(Communicator comm, long bytes) {
        return !comm.isInter() && bytes >= LEAST_SHARE * comm.size() && bytes <= Integer.MAX_VALUE / comm.size();
    }

    /** Reduces memory of the call's own frame, of which {@code unit} elements must stay together. */
    static int run(
            Call call,
            Communicator comm,
            OpFunction function,
            Type<?> type,
            long count,
            long unit,
            MemorySegment from,
            MemorySegment to) {
        int ranks = comm.size();
        int[] starts = new int[ranks + 1];
        int[] shares = new int[ranks];
        Arrays.setAll(starts, rank -> (int) (count / unit * rank / ranks * unit * type.dataSize()));
        Arrays.setAll(shares, rank -> starts[rank + 1] - starts[rank]);
        int own = shares[comm.rank()];
        int[] sizes = new int[ranks];
        int[] places = new int[ranks];
        Arrays.fill(sizes, own);
        Arrays.setAll(places, rank -> rank * own);
        long startsAt = call.ints(starts);
        long sharesAt = call.ints(shares);
        long on = comm.handle(call);

        MemorySegment operands = call.temporary((long) ranks * own);
        MemorySegment data = from.equals(Sentinels.IN_PLACE) ? to : from;
        check(MPI_Alltoallv.call(
                data, sharesAt, startsAt, MPI_BYTE, operands, call.ints(sizes), call.ints(places), MPI_BYTE, on));
        Throwable failure = own == 0 ? null : combine(function, type, operands.address(), own, ranks);

        Mem.putInt(call.word(), failure == null ? NOBODY : comm.rank());
        check(PMPI_Allreduce.call(
                Sentinels.IN_PLACE, MemorySegment.ofAddress(call.word()), 1, MPI_INT32_T, MPI_MAX, on));
        UserOpReduction.throwIfFailed(failure);
        if (Mem.getInt(call.word()) != NOBODY) {
            throw UserOpReduction.spoiltBy(Mem.getInt(call.word()));
        }
        return MPI_Allgatherv.call(
                operands.asSlice(places[ranks - 1]), own, MPI_BYTE, to, sharesAt, startsAt, MPI_BYTE, on);
    }

    /** Combines shares that lie side by side into the last, in the order of the ranks. Returns what the function threw. */
    private static @Nullable Throwable combine(OpFunction function, Type<?> type, long first, long bytes, int ranks) {
        try {
            function.fold(type, first, bytes, (int) (bytes / type.dataSize()), ranks);
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }
}
