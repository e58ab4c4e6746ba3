package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.p2p.FastPath.LANE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Request;
import io.github.panampi.mpi.SendMode;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.datatype.OverlaidTypes;
import io.github.panampi.mpi.internal.request.LaneSlot;
import io.github.panampi.mpi.internal.request.LateProbes;
import io.github.panampi.mpi.internal.request.ShortRequest;
import io.github.panampi.raw.neutral.Prompt;
import org.jspecify.annotations.Nullable;

/** The nonblocking sends and receives of a few numbers, in the manner of {@link FastPath}. */
public final class ShortMessages {
    private ShortMessages() {}

    public static Request send(Communicator comm, Buf<?> buf, int destination, int tag) {
        LaneSlot slot = buf instanceof SegmentRegion<?> data ? enter(comm, data) : null;
        if (slot == null) {
            return MessageRequests.send(comm, buf, destination, tag, SendMode.STANDARD);
        }
        if (start(comm, slot, (SegmentRegion<?>) buf, destination, tag)) {
            return ShortRequest.sent();
        }
        return ShortRequest.of(slot).operation();
    }

    /** Sends a copy, leaves the lane, and tells whether the library has finished, as it nearly always has. */
    private static boolean start(Communicator comm, LaneSlot slot, SegmentRegion<?> data, int destination, int tag) {
        try {
            LANE.copyTo(slot.data(), data);
            check(Prompt.isend(
                    slot.data(),
                    (int) data.count(),
                    Datatypes.of(data.type()),
                    comm.destination(destination),
                    Tags.toSend(tag),
                    comm.handleOnLane(),
                    slot.request()));
            check(Prompt.test(slot.request(), LANE.word(), LANE.result()));
            boolean finished = Mem.getInt(LANE.word()) != 0;
            if (!finished) {
                slot.occupy(null);
            }
            return finished;
        } finally {
            LANE.leaveEmptyHanded();
        }
    }

    public static Request receive(Communicator comm, Buf<?> buf, int source, int tag) {
        LaneSlot slot = buf instanceof SegmentRegion<?> into ? post(comm, into, source, tag) : null;
        return slot == null ? MessageRequests.receive(comm, buf, source, tag) : ShortRequest.of(slot);
    }

    private static @Nullable LaneSlot post(Communicator comm, SegmentRegion<?> into, int source, int tag) {
        LaneSlot slot = source != Comm.PROC_NULL && into.inArrayOrKeepable() ? enter(comm, into) : null;
        if (slot == null) {
            return null;
        }
        try {
            boolean inZone = slot.bearsAnOverrun() && !into.lasting();
            boolean bounded = ReceiveForm.of(comm, source, into, inZone) == ReceiveForm.BOUNDED;
            long type = bounded ? OverlaidTypes.known(into.dataSize()) : Datatypes.of(into.type());
            if (type == 0) {
                return null;
            }
            int peer = comm.source(source);
            int label = Tags.toReceive(tag);
            long context = comm.handleOnLane();
            into.keep();
            int code = Prompt.irecv(
                    into.lasting() ? into.address() : slot.data(),
                    bounded ? OverlaidTypes.COUNT : (int) into.count(),
                    type,
                    peer,
                    label,
                    context,
                    slot.request());
            if (code != 0) {
                into.letGo();
                check(code);
            }
            slot.occupy(into);
            LateProbes.started(context, peer, label);
            return slot;
        } finally {
            LANE.leaveEmptyHanded();
        }
    }

    /** Enters the lane and returns a free slot, or does neither. */
    private static @Nullable LaneSlot enter(Communicator comm, SegmentRegion<?> buffer) {
        if (MessageRequests.WRAPPED
                || !buffer.simple()
                || buffer.dataSize() > LaneSlot.ROOM
                || CommRequests.keptForMessages(comm)
                || !LANE.enter()) {
            return null;
        }
        LaneSlot slot = RUNTIME.mayBeCriticalOnLane() ? LaneSlot.free() : null;
        if (slot == null) {
            LANE.leaveEmptyHanded();
        }
        return slot;
    }
}
