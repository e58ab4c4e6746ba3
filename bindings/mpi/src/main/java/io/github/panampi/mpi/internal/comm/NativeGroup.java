package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_GROUP_EMPTY;
import static io.github.panampi.raw.neutral.Constants.MPI_UNDEFINED;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Resource;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Group;
import io.github.panampi.mpi.Similarity;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.SessionOrigin;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_group;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_remote_group;
import io.github.panampi.raw.neutral.Calls.MPI_Group_compare;
import io.github.panampi.raw.neutral.Calls.MPI_Group_difference;
import io.github.panampi.raw.neutral.Calls.MPI_Group_excl;
import io.github.panampi.raw.neutral.Calls.MPI_Group_free;
import io.github.panampi.raw.neutral.Calls.MPI_Group_incl;
import io.github.panampi.raw.neutral.Calls.MPI_Group_intersection;
import io.github.panampi.raw.neutral.Calls.MPI_Group_rank;
import io.github.panampi.raw.neutral.Calls.MPI_Group_size;
import io.github.panampi.raw.neutral.Calls.MPI_Group_translate_ranks;
import io.github.panampi.raw.neutral.Calls.MPI_Group_union;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_group;
import io.github.panampi.raw.neutral.Calls.PMPI_Comm_remote_group;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_free;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_rank;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_size;
import io.github.panampi.raw.neutral.Calls.PMPI_Group_translate_ranks;
import io.github.panampi.raw.neutral.Handles;
import java.util.BitSet;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** A group's native handle. */
public final class NativeGroup extends Group {
    private final Owner owner;

    private static final class Owner extends Resource {
        private final long handle;
        private final SessionOrigin origin;
        private final boolean seenByTools;

        Owner(long handle, SessionOrigin origin, boolean seenByTools) {
            super(RUNTIME, Release.LOCAL);
            this.handle = handle;
            this.origin = origin;
            this.seenByTools = seenByTools;
            origin.add(this);
        }

        @Override
        protected void release(Call call) {
            origin.remove(this);
            if (handle != MPI_GROUP_EMPTY) {
                long cell = Native.handles(call, handle);
                check(seenByTools ? MPI_Group_free.call(cell) : PMPI_Group_free.call(cell));
            }
        }

        @Override
        public String toString() {
            return "This group";
        }
    }

    NativeGroup(long cell, SessionOrigin origin, boolean seenByTools) {
        owner = new Owner(Handles.read(cell), origin, seenByTools);
    }

    /** Takes over the handle that the library has just written to an address. */
    public static NativeGroup created(long cell) {
        return created(cell, SessionOrigin.WORLD);
    }

    public static NativeGroup created(long cell, SessionOrigin origin) {
        return new NativeGroup(cell, origin, true);
    }

    public static NativeGroup of(Communicator comm) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Comm_group.call(comm.handle(call), cell));
            return created(cell, comm.origin());
        }
    }

    public static NativeGroup remoteOf(Communicator comm) {
        comm.requireInter("remoteGroup");
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Comm_remote_group.call(comm.handle(call), cell));
            return created(cell, comm.origin());
        }
    }

    /** Returns the ranks that a communicator addresses, for a check that tools should not see. */
    static NativeGroup peersOf(Call call, Communicator comm) {
        return unseen(call, comm, comm.isInter());
    }

    private static NativeGroup unseen(Call call, Communicator comm, boolean remote) {
        long cell = call.alloc(Handles.SIZE);
        long handle = comm.handle(call);
        check(remote ? PMPI_Comm_remote_group.call(handle, cell) : PMPI_Comm_group.call(handle, cell));
        return new NativeGroup(cell, comm.origin(), false);
    }

    @Override
    public int size() {
        try (Call call = enter()) {
            check(MPI_Group_size.call(handle(call), call.word()));
            return Mem.getInt(call.word());
        }
    }

    @Override
    public OptionalInt rank() {
        try (Call call = enter()) {
            check(MPI_Group_rank.call(handle(call), call.word()));
            return ifDefined(Mem.getInt(call.word()));
        }
    }

    @Override
    public OptionalInt translate(int rank, Group other) {
        try (Call call = enter()) {
            long ranks = call.ints(member(call, rank));
            check(MPI_Group_translate_ranks.call(
                    handle(call), 1, ranks, ((NativeGroup) other).handle(call), call.word()));
            return ifDefined(Mem.getInt(call.word()));
        }
    }

    @Override
    public Similarity compare(Group other) {
        try (Call call = enter()) {
            check(MPI_Group_compare.call(handle(call), ((NativeGroup) other).handle(call), call.word()));
            return CommProperties.similarity(Mem.getInt(call.word()));
        }
    }

    @Override
    public Group include(int... ranks) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Group_incl.call(handle(call), ranks.length, distinctMembers(call, ranks), cell));
            return created(cell, origin());
        }
    }

    @Override
    public Group exclude(int... ranks) {
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Group_excl.call(handle(call), ranks.length, distinctMembers(call, ranks), cell));
            return created(cell, origin());
        }
    }

    @Override
    public Group union(Group other) {
        return combine((NativeGroup) other, MPI_Group_union::call);
    }

    @Override
    public Group intersection(Group other) {
        return combine((NativeGroup) other, MPI_Group_intersection::call);
    }

    @Override
    public Group difference(Group other) {
        return combine((NativeGroup) other, MPI_Group_difference::call);
    }

    @Override
    public Comm createComm(String tag, Map<String, String> hints) {
        return CommSplit.ofGroup(this, tag, hints);
    }

    @Override
    public Comm createInter(int leader, Group remote, int remoteLeader, String tag, Map<String, String> hints) {
        return Intercomms.ofGroups(this, leader, (NativeGroup) remote, remoteLeader, tag, hints);
    }

    @Override
    public void close() {
        owner.close();
    }

    private interface SetOperation {
        int call(long first, long second, long result);
    }

    private NativeGroup combine(NativeGroup other, SetOperation operation) {
        origin().requireSame(other.origin());
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(operation.call(handle(call), other.handle(call), cell));
            return created(cell, origin());
        }
    }

    /** Returns the native handle, which stays valid for the length of the call. */
    public long handle(Call call) {
        return call.use(owner).handle;
    }

    SessionOrigin origin() {
        return owner.origin;
    }

    private static OptionalInt ifDefined(int rank) {
        return rank == MPI_UNDEFINED ? OptionalInt.empty() : OptionalInt.of(rank);
    }

    private int count(Call call) {
        check(PMPI_Group_size.call(handle(call), call.word()));
        return Mem.getInt(call.word());
    }

    /** Checks a rank. */
    int member(Call call, int rank) {
        return checked(rank, count(call));
    }

    private static int checked(int rank, int size) {
        if (rank < 0 || rank >= size) {
            throw refuse("There is no rank " + rank + " in this group of " + size);
        }
        return rank;
    }

    private long distinctMembers(Call call, int[] ranks) {
        int size = count(call);
        BitSet seen = new BitSet();
        for (int rank : ranks) {
            if (seen.get(checked(rank, size))) {
                throw refuse("The rank " + rank + " is listed twice");
            }
            seen.set(rank);
        }
        return call.ints(ranks);
    }

    /** Returns what some valid ranks are in another group, with {@code MPI_UNDEFINED} for those that are not there. */
    int[] ranksIn(Call call, NativeGroup other, int... ranks) {
        long results = call.alloc((long) ranks.length * Integer.BYTES);
        check(PMPI_Group_translate_ranks.call(
                handle(call), ranks.length, call.ints(ranks), other.handle(call), results));
        return Mem.getInts(results, ranks.length);
    }

    private long countIn(Call call, NativeGroup other) {
        origin().requireSame(other.origin());
        return IntStream.of(ranksIn(call, other, IntStream.range(0, count(call)).toArray()))
                .filter(rank -> rank != MPI_UNDEFINED)
                .count();
    }

    void requireMember(Call call) {
        check(PMPI_Group_rank.call(handle(call), call.word()));
        if (Mem.getInt(call.word()) == MPI_UNDEFINED) {
            throw refuse("Only the members of a group make this call, and this process is not one");
        }
    }

    void requireWithin(Call call, Communicator comm) {
        try (NativeGroup all = unseen(call, comm, false)) {
            if (countIn(call, all) != count(call)) {
                throw refuse("The group has members that are not in " + comm);
            }
        }
    }

    void requireApartFrom(Call call, NativeGroup other) {
        if (countIn(call, other) != 0) {
            throw refuse("The groups of an intercommunicator must be apart, but these share members");
        }
    }
}
