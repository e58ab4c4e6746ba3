package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_STRINGTAG_LEN;
import static io.github.panampi.raw.neutral.Constants.MPI_UNDEFINED;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.internal.core.CStrings;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.raw.neutral.Calls.MPI_Intercomm_create;
import io.github.panampi.raw.neutral.Calls.MPI_Intercomm_create_from_groups;
import io.github.panampi.raw.neutral.Calls.MPI_Intercomm_merge;
import io.github.panampi.raw.neutral.Handles;
import java.util.Map;

/** Makes and merges intercommunicators. */
public final class Intercomms {
    private Intercomms() {}

    public static Comm create(Communicator local, int leader, Communicator bridge, int remoteLeader, int tag) {
        local.requireIntra("createInter");
        try (Call call = enter()) {
            if (local.member("leader", leader) == local.rank()) {
                checkRemoteLeader(call, local, bridge, remoteLeader);
            }
            long cell = call.alloc(Handles.SIZE);
            int label = SetUpTags.on(bridge, tag);
            check(MPI_Intercomm_create.call(
                    CommRequests.parent(call, local), leader, bridge.handle(call), remoteLeader, label, cell));
            return local.derive(call, cell);
        }
    }

    /** The leader would wait for ever for a rank that is waiting for it in the same call. */
    private static void checkRemoteLeader(Call call, Communicator local, Communicator bridge, int remoteLeader) {
        bridge.member("remote leader", remoteLeader);
        try (NativeGroup peers = NativeGroup.peersOf(call, bridge);
                NativeGroup own = NativeGroup.peersOf(call, local)) {
            if (peers.ranksIn(call, own, remoteLeader)[0] != MPI_UNDEFINED) {
                throw refuse("The remote leader " + remoteLeader + " is in this group too: the groups must be apart");
            }
        }
    }

    static Comm ofGroups(
            NativeGroup local,
            int leader,
            NativeGroup remote,
            int remoteLeader,
            String tag,
            Map<String, String> hints) {
        Features.require(Feature.SESSIONS);
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            local.requireMember(call);
            local.requireApartFrom(call, remote);
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Intercomm_create_from_groups.call(
                    local.handle(call),
                    local.member(call, leader),
                    remote.handle(call),
                    remote.member(call, remoteLeader),
                    CStrings.of(call, "The tag", tag, MPI_MAX_STRINGTAG_LEN),
                    info.handle(),
                    MPI_ERRORS_RETURN,
                    cell));
            return Communicator.created(call, Handles.read(cell), local.origin());
        }
    }

    public static Comm merge(Communicator comm, boolean high) {
        comm.requireInter("merge");
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Intercomm_merge.call(CommRequests.parent(call, comm), high ? 1 : 0, cell));
            return comm.derive(call, cell);
        }
    }
}
