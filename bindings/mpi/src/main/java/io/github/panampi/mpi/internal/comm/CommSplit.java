package io.github.panampi.mpi.internal.comm;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.core.Native.refuse;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_TYPE_HW_GUIDED;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_TYPE_HW_UNGUIDED;
import static io.github.panampi.raw.neutral.Constants.MPI_ERRORS_RETURN;
import static io.github.panampi.raw.neutral.Constants.MPI_MAX_STRINGTAG_LEN;
import static io.github.panampi.raw.neutral.Constants.MPI_UNDEFINED;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Feature;
import io.github.panampi.mpi.internal.core.CStrings;
import io.github.panampi.mpi.internal.core.Features;
import io.github.panampi.mpi.internal.core.Hints;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_create;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_create_from_group;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_create_group;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_split;
import io.github.panampi.raw.neutral.Calls.MPI_Comm_split_type;
import io.github.panampi.raw.neutral.Handles;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Makes communicators of some of another's ranks. */
public final class CommSplit {
    private CommSplit() {}

    public static Optional<Comm> byColor(Communicator comm, OptionalInt color, int key) {
        if (color.orElse(0) < 0) {
            throw refuse("The color " + color.getAsInt() + " is negative: to leave a rank out, give it an empty color");
        }
        try (Call call = enter()) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Comm_split.call(CommRequests.parent(call, comm), color.orElse(MPI_UNDEFINED), key, cell));
            return comm.deriveIfMember(call, cell);
        }
    }

    public static Optional<Comm> byHardware(Communicator comm, Optional<String> resource, int key) {
        Features.require(Feature.HARDWARE_SPLIT);
        return resource.isPresent()
                ? byType(comm, MPI_COMM_TYPE_HW_GUIDED, key, Map.of("mpi_hw_resource_type", resource.get()))
                : byType(comm, MPI_COMM_TYPE_HW_UNGUIDED, key, Map.of());
    }

    public static Optional<Comm> byType(Communicator comm, int type, int key, Map<String, String> hints) {
        comm.requireIntra("A split by memory or hardware");
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Comm_split_type.call(CommRequests.parent(call, comm), type, key, info.handle(), cell));
            return comm.deriveIfMember(call, cell);
        }
    }

    public static Optional<Comm> byGroup(Communicator comm, NativeGroup members) {
        try (Call call = enter()) {
            members.requireWithin(call, comm);
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Comm_create.call(CommRequests.parent(call, comm), members.handle(call), cell));
            return comm.deriveIfMember(call, cell);
        }
    }

    public static Comm amongMembers(Communicator comm, NativeGroup members, int tag) {
        comm.requireIntra("createAmong");
        try (Call call = enter()) {
            members.requireWithin(call, comm);
            members.requireMember(call);
            long cell = call.alloc(Handles.SIZE);
            long parent = comm.handle(call);
            long group = members.handle(call);
            check(SetUpTags.pastTheCheck(comm, tag, own -> MPI_Comm_create_group.call(parent, group, own, cell)));
            return comm.derive(call, cell);
        }
    }

    static Comm ofGroup(NativeGroup members, String tag, Map<String, String> hints) {
        Features.require(Feature.SESSIONS);
        try (Call call = enter();
                Hints info = Hints.of(call, hints)) {
            members.requireMember(call);
            long text = CStrings.of(call, "The tag", tag, MPI_MAX_STRINGTAG_LEN);
            long cell = call.alloc(Handles.SIZE);
            check(MPI_Comm_create_from_group.call(members.handle(call), text, info.handle(), MPI_ERRORS_RETURN, cell));
            return Communicator.created(call, Handles.read(cell), members.origin());
        }
    }
}
