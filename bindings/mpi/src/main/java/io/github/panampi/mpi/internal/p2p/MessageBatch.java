package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.mpi.internal.p2p.FastPath.LANE;
import static io.github.panampi.raw.neutral.Constants.MPI_ERR_PENDING;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Lane;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.ScopeMemory;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.MpiException;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.comm.CommRequests;
import io.github.panampi.mpi.internal.comm.Communicator;
import io.github.panampi.mpi.internal.core.Errors;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.core.Tags;
import io.github.panampi.mpi.internal.datatype.Datatypes;
import io.github.panampi.mpi.internal.datatype.LargeCounts;
import io.github.panampi.mpi.internal.datatype.OverlaidTypes;
import io.github.panampi.mpi.internal.request.CompletionAction;
import io.github.panampi.mpi.internal.request.LateProbes;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.request.Progress;
import io.github.panampi.mpi.internal.request.RequestLists;
import io.github.panampi.mpi.internal.request.UnsizedReceive;
import io.github.panampi.mpi.internal.request.Waits;
import io.github.panampi.mpi.internal.vendor.ProbeFirst;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.mpi.internal.vendor.WaitAllFaults;
import io.github.panampi.raw.neutral.Calls.MPI_Isend;
import io.github.panampi.raw.neutral.Prompt;
import io.github.panampi.raw.neutral.Statuses;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A round of native requests that share one frame. */
public final class MessageBatch extends BatchRound implements Batch {
    private static final long NOBODY = Long.MIN_VALUE;
    private static final CompletionAction NOTHING = _ -> {};

    private final Communicator comm;
    /**
     * The {@linkplain SegmentRegion#keeper keeper} of the last buffer. Further ones of the same need no new hold, and
     * so can take the lane while the ticket shows that the communicator is still open and nothing can call back.
     */
    private long keeper = NOBODY;

    private long ticket = Lane.NO_TICKET;
    private long handle;
    /** Null between rounds. */
    private @Nullable Frame frame;
    /** What lets go of the communicator when the library is done with the round. */
    private CompletionAction ending = NOTHING;

    /** The failure of sends that a sweep has completed, for the next wait. */
    private @Nullable MpiException failedSends;

    private boolean closed;

    public MessageBatch(Communicator comm) {
        this.comm = comm;
    }

    @Override
    public void isend(Buf<?> buf, int destination, int tag) {
        if (!(buf instanceof SegmentRegion<?> data && enterLane(data))) {
            isendInCall(Region.of(buf), destination, tag);
            return;
        }
        try {
            check(Prompt.isend(
                    data.address(),
                    (int) data.count(),
                    Datatypes.of(data.type()),
                    comm.destination(destination),
                    Tags.toSend(tag),
                    handle,
                    request(count())));
            addSend();
        } finally {
            LANE.leaveEmptyHanded();
        }
    }

    private void isendInCall(Region<?> data, int destination, int tag) {
        try (Call call = enter()) {
            Frame memory = claimRound(call);
            try {
                try (var _ = TruncationOverrun.permit(data.dataSize())) {
                    check(MPI_Isend.call(
                            memory.in(data),
                            LargeCounts.count(data),
                            LargeCounts.datatype(call, data),
                            comm.destination(destination),
                            Tags.toSend(tag),
                            comm.handle(call),
                            request(count())));
                }
                addSend();
                ProbeFirst.sending(data.dataSize());
                Progress.started(data.dataSize());
                openLane(call, data);
            } finally {
                unclaim(call);
            }
        }
    }

    @Override
    public int irecv(Buf<?> buf, int source, int tag) {
        if (!(buf instanceof SegmentRegion<?> into && enterLane(into))) {
            return irecvInCall(Region.of(buf), source, tag);
        }
        boolean bounded = ReceiveForm.of(comm, source, into) == ReceiveForm.BOUNDED;
        long type = bounded ? OverlaidTypes.known(into.dataSize()) : Datatypes.of(into.type());
        if (type == 0) {
            LANE.leaveEmptyHanded();
            return irecvInCall(into, source, tag);
        }
        try {
            check(Prompt.irecv(
                    into.address(),
                    bounded ? OverlaidTypes.COUNT : (int) into.count(),
                    type,
                    comm.source(source),
                    Tags.toReceive(tag),
                    handle,
                    request(count())));
            if (LateProbes.any()) {
                LateProbes.started(handle, comm.source(source), Tags.toReceive(tag));
            }
            return addReceive(RECEIVE_IN_PLACE, source, into.dataSize());
        } finally {
            LANE.leaveEmptyHanded();
        }
    }

    private int irecvInCall(Region<?> into, int source, int tag) {
        try (Call call = enter()) {
            Frame memory = claimRound(call);
            try {
                int role = into.lasting() ? RECEIVE_IN_PLACE : memory.stageCount();
                UnsizedReceive unsized = MessageRequests.post(call, comm, memory, into, source, tag, request(count()));
                int slot = addReceive(role, source, into.dataSize());
                if (unsized != null) {
                    LateProbes.add(unsized, holderOf(slot));
                }
                Progress.started(into.dataSize());
                openLane(call, into);
                return slot;
            } finally {
                unclaim(call);
            }
        }
    }

    private boolean enterLane(SegmentRegion<?> data) {
        return data.keeper() == keeper && haveRoom() && FastPath.onLaneThread() && LANE.enter(ticket);
    }

    private void openLane(Call call, Region<?> posted) {
        ticket = LANE.ticket();
        if (ticket != Lane.NO_TICKET
                && !LANE.occupied()
                && posted instanceof SegmentRegion<?> data
                && data.keeper() != 0
                && MessageRequests.mayBePrompt(call, data)) {
            keeper = data.keeper();
            handle = comm.handle(call);
        }
    }

    private Frame claimRound(Call call) {
        // The lane takes no claim, so a callback from there is kept out here.
        if ((keeper != NOBODY && LANE.occupied()) || !claim(call)) {
            throw new IllegalStateException("Another thread is using this batch" + Native.onThisRank());
        }
        keeper = NOBODY;
        if (closed) {
            unclaim(call);
            throw new IllegalStateException(
                    "This batch, or the scope of one of its buffers, is closed" + Native.onThisRank());
        }
        if (frame == null) {
            frame = call.handOverFrame();
            ending = CommRequests.joinMessages(comm, NOTHING);
            RUNTIME.pending().add(call, this);
        }
        if (!haveRoom()) {
            makeRoom(frame);
        }
        return frame;
    }

    @Override
    public void awaitAll() {
        if (Waits.parks()) {
            Waits.untilSettled(this);
        }
        try (Call call = enter()) {
            Frame memory = claimRound(call);
            try {
                if (LateProbes.any()) {
                    LateProbes.probeUntil(call, this::finished);
                }
                int started = count();
                long statuses = NativeStatus.alloc(call, started);
                boolean partly = RequestLists.failedInStatus(WaitAllFaults.waitAll(started, request(0), statuses));
                try {
                    deliver(memory, statuses, partly, call.word());
                } finally {
                    endRound(call, memory, partly ? unfinished(statuses) : List.of(), false);
                }
                MpiException earlier = failedSends;
                if (earlier != null) {
                    failedSends = null;
                    throw earlier;
                }
            } finally {
                unclaim(call);
            }
        }
    }

    private List<Integer> unfinished(long statuses) {
        return all().stream()
                .filter(slot -> Statuses.error(statuses + (long) slot * Statuses.SIZE) == MPI_ERR_PENDING)
                .toList();
    }

    private List<Integer> all() {
        return IntStream.range(0, count()).boxed().toList();
    }

    @Override
    public Status status(int index) {
        return statusOf(index);
    }

    /** Leaves what is still pending to ordinary operations, given up, of which the last to end releases the frame. */
    private void endRound(Call call, Frame memory, List<Integer> pending, boolean forGood) {
        clear();
        keeper = NOBODY;
        frame = null;
        RUNTIME.pending().remove(call, this);
        if (pending.isEmpty()) {
            call.recycle(memory);
            ending.released(call);
            return;
        }
        Leftovers leftovers = new Leftovers(memory, ending, pending.size());
        for (int slot : pending) {
            leftovers.add(call, kind(slot), request(slot));
        }
        leftovers.giveUp(call, forGood);
    }

    private static final class Leftovers implements CompletionAction {
        private final Frame memory;
        private final CompletionAction ending;
        private final List<NativeRequest> operations = new ArrayList<>();
        private int unfinished;

        Leftovers(Frame memory, CompletionAction ending, int count) {
            this.memory = memory;
            this.ending = ending;
            unfinished = count;
        }

        void add(Call call, NativeRequest.Kind kind, long request) {
            operations.add(NativeRequest.started(call, kind, request).then(this));
        }

        void giveUp(Call call, boolean forGood) {
            for (NativeRequest operation : operations) {
                if (forGood) {
                    operation.conclude(call);
                } else {
                    operation.close();
                }
            }
        }

        @Override
        public void completed(Call call) {}

        @Override
        public synchronized void released(Call call) {
            if (--unfinished == 0) {
                call.recycle(memory);
                ending.released(call);
            }
        }
    }

    @Override
    public void close() {
        if (frame != null && RUNTIME.usable()) {
            try (Call call = enter()) {
                abandon(call);
            }
        }
        closed = true;
    }

    @Override
    protected void abandon(Call call) {
        // A batch that another thread is waiting for stays that thread's, and keeps its memory meanwhile.
        if (claim(call)) {
            try {
                if (frame != null) {
                    closed = true;
                    endRound(call, frame, all(), false);
                }
            } finally {
                unclaim(call);
            }
        }
    }

    /** A batch of finished sends has nothing to deliver, so it needs no memory until it is used again. */
    @Override
    protected void freeIfFinished(Call call) {
        Frame memory = frame;
        if (memory == null || !onlySends() || LANE.occupied()) {
            return;
        }
        try (Call inner = enter()) {
            if (!finished(inner)) {
                return;
            }
            int started = count();
            long statuses = NativeStatus.alloc(inner, started);
            int code = WaitAllFaults.waitAll(started, request(0), statuses);
            failedSends = code == 0 ? failedSends : Errors.of(code);
            endRound(inner, memory, List.of(), false);
            resumeAfter(started);
        }
    }

    @Override
    protected void conclude(Call call) {
        if (frame != null) {
            endRound(call, frame, all(), true);
        }
    }

    @Override
    protected boolean holds(ScopeMemory memory) {
        Frame held = frame;
        return held != null && held.holds(memory);
    }

    @Override
    protected boolean abandoned() {
        return false;
    }
}
