package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Calls.PMPI_Comm_group;
import static io.github.panampi.raw.neutral.Calls.PMPI_Comm_remote_group;
import static io.github.panampi.raw.neutral.Calls.PMPI_Group_free;
import static io.github.panampi.raw.neutral.Calls.PMPI_Group_size;
import static io.github.panampi.raw.neutral.Calls.PMPI_Group_translate_ranks;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_WORLD;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.core.JavaRanks;
import io.github.panampi.mpi.internal.core.SessionOrigin;
import io.github.panampi.raw.neutral.Handles;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Tells whether all ranks of a communicator are {@linkplain JavaRanks known to be Java's}. */
final class JavaMembers {
    private JavaMembers() {}

    static boolean makeUp(Communicator comm) {
        if (!JavaRanks.WORLD) {
            return comm.size() == 1 && !comm.isInter();
        }
        // A session's ranks are the world's, but its groups cannot be compared with that one.
        if (!comm.origin().equals(SessionOrigin.WORLD)) {
            return true;
        }
        try (Call call = enter()) {
            long handle = comm.handle(call);
            if (handle == MPI_COMM_WORLD) {
                return true;
            }
            long group = call.alloc(Handles.SIZE);
            check(PMPI_Comm_group.call(handle, group));
            boolean within = inWorld(call, group);
            if (comm.isInter()) {
                check(PMPI_Comm_remote_group.call(handle, group));
                within &= inWorld(call, group);
            }
            return within;
        }
    }

    /** Tells whether the group at an address lies within the world, and frees it. */
    private static boolean inWorld(Call call, long group) {
        check(PMPI_Group_size.call(Handles.read(group), call.word()));
        int size = Mem.getInt(call.word());
        long world = call.alloc(Handles.SIZE);
        check(PMPI_Comm_group.call(MPI_COMM_WORLD, world));
        long ranks = call.alloc((long) size * Integer.BYTES);
        long members = call.ints(IntStream.range(0, size).toArray());
        check(PMPI_Group_translate_ranks.call(Handles.read(group), size, members, Handles.read(world), ranks));
        check(PMPI_Group_free.call(world));
        check(PMPI_Group_free.call(group));
        return Arrays.stream(Mem.getInts(ranks, size)).allMatch(rank -> rank >= 0);
    }
}
