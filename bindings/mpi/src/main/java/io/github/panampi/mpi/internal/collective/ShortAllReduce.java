package io.github.panampi.mpi.internal.collective;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_BOR;
import static io.github.panampi.raw.neutral.Constants.MPI_INT64_T;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.memory.Type;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Sentinels;
import io.github.panampi.mpi.internal.op.OpFunction;
import io.github.panampi.raw.neutral.Calls.MPI_Allreduce;
import java.lang.foreign.MemorySegment;

/**
 * The blocking all-reduce of a few elements among a few ranks by a user's function. The library's own bitwise or brings every
 * rank the elements of all, and each combines them in the order of the ranks.
 *
 * <p>For a {@link UserOpReduction} the library calls back into Java, which takes as long as the message.
 */
final class ShortAllReduce {
    /** Each rank applies the function once for every other, where the library's way takes only a logarithm of that. */
    private static final int MOST_RANKS = 16;

    /** The most bytes of all ranks' elements together. */
    private static final int MOST_BYTES = 512;

    /** Holds the length and its complement, which share a bit if two ranks differ. Its size keeps the elements aligned. */
    private static final int HEADER = 16;

    /** The bytes that each of the two blocks of {@link #reduce} must have. */
    private static final int ROOM = HEADER + MOST_BYTES;

    private ShortAllReduce() {}

    /** Tells all ranks alike whether to reduce so many bytes in this way. */
    static boolean pays(Communicator comm, long bytes) {
        int ranks = comm.size();
        return !comm.isInter() && ranks <= MOST_RANKS && bytes > 0 && stride(bytes) * ranks <= MOST_BYTES;
    }

    private static long stride(long bytes) {
        return (bytes + Long.BYTES - 1) & -Long.BYTES;
    }

    /** Reduces memory of the call's own frame. */
    static void run(
            Call call,
            Communicator comm,
            OpFunction function,
            Type<?> type,
            int count,
            MemorySegment from,
            MemorySegment to) {
        long bytes = count * type.dataSize();
        MemorySegment outgoing = call.temporary(ROOM);
        MemorySegment.copy(
                from.equals(Sentinels.IN_PLACE) ? to : from, 0, Mem.ALL, prepare(comm, outgoing, bytes), bytes);
        long result = reduce(comm, comm.handle(call), function, type, count, outgoing, call.temporary(ROOM));
        MemorySegment.copy(Mem.ALL, result, to, 0, bytes);
    }

    /** Clears the outgoing block, and returns the address in it for this rank's elements. */
    static long prepare(Communicator comm, MemorySegment outgoing, long bytes) {
        long start = outgoing.address();
        Mem.putInt(start, (int) bytes);
        Mem.putInt(start + Integer.BYTES, ~(int) bytes);
        for (int word = 1, words = words(comm, bytes); word < words; word++) {
            Mem.putLong(start + (long) word * Long.BYTES, 0);
        }
        return start + HEADER + comm.rank() * stride(bytes);
    }

    private static int words(Communicator comm, long bytes) {
        return (int) (HEADER + comm.size() * stride(bytes)) / Long.BYTES;
    }

    /** Reduces what was {@linkplain #prepare prepared}, and returns the address of the result. */
    static long reduce(
            Communicator comm,
            long handle,
            OpFunction function,
            Type<?> type,
            int count,
            MemorySegment outgoing,
            MemorySegment incoming) {
        long bytes = count * type.dataSize();
        check(MPI_Allreduce.call(outgoing, incoming, words(comm, bytes), MPI_INT64_T, MPI_BOR, handle));
        long start = incoming.address();
        if ((Mem.getInt(start) & Mem.getInt(start + Integer.BYTES)) != 0) {
            throw refuse(UserOpReduction.RANKS_DIFFER);
        }
        return function.fold(type, start + HEADER, stride(bytes), count, comm.size());
    }
}
