package io.github.panampi.mpi;

import static io.github.panampi.mpi.Native.RUNTIME;
import static io.github.panampi.mpi.Native.check;
import static io.github.panampi.mpi.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_ERR_PENDING;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Pending;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Region;
import io.github.panampi.lifecycle.memory.ScopeMemory;
import io.github.panampi.memory.Buf;
import io.github.panampi.raw.neutral.Calls.MPI_Irecv;
import io.github.panampi.raw.neutral.Calls.MPI_Isend;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A round of native requests that share one frame. */
final class Batching extends Pending implements Batch {
    /** One message. The slots are reused, and never leave the batch. */
    private static final class Slot {
        Operation.Kind kind = Operation.Kind.SEND;
        long handle;
        /** The place of its staging copy in the frame, or -1. */
        int stage;

        boolean pending;
        int source;
        int tag;
        long bytes;
    }

    private final Communicator comm;
    private Slot[] slots = {};
    private int started;
    private int awaited;
    /** Null between rounds. */
    private @Nullable Frame frame;

    private boolean closed;

    Batching(Communicator comm) {
        this.comm = comm;
    }

    @Override
    public void isend(Buf<?> buf, int destination, int tag) {
        Region<?> data = Region.of(buf);
        try (Call call = enter()) {
            Frame memory = claimRound(call);
            try {
                Slot slot = nextSlot();
                long request = call.alloc(Handles.SIZE);
                check(MPI_Isend.call(
                        memory.in(data),
                        LargeCounts.count(data),
                        LargeCounts.datatype(call, data),
                        comm.destination(destination),
                        Tags.toSend(tag),
                        comm.handle(call),
                        request));
                begin(slot, Operation.Kind.SEND, request, -1);
            } finally {
                unclaim(call);
            }
        }
    }

    @Override
    public int irecv(Buf<?> buf, int source, int tag) {
        Region<?> into = Region.of(buf);
        try (Call call = enter()) {
            Frame memory = claimRound(call);
            try {
                Slot slot = nextSlot();
                long request = call.alloc(Handles.SIZE);
                int stage = memory.stageCount();
                MemorySegment to = memory.out(into);
                check(MPI_Irecv.call(
                        to,
                        LargeCounts.count(into),
                        LargeCounts.datatype(call, into),
                        comm.source(source),
                        Tags.toReceive(tag),
                        comm.handle(call),
                        request));
                Operation.Kind kind =
                        source == Comm.PROC_NULL ? Operation.Kind.RECEIVE_NOTHING : Operation.Kind.RECEIVE;
                begin(slot, kind, request, stage < memory.stageCount() ? stage : -1);
                return started - 1;
            } finally {
                unclaim(call);
            }
        }
    }

    private Frame claimRound(Call call) {
        if (!claim(call)) {
            throw new IllegalStateException("Another thread is using this batch" + Native.onThisRank());
        }
        if (closed) {
            unclaim(call);
            throw new IllegalStateException(
                    "This batch, or the scope of one of its buffers, is closed" + Native.onThisRank());
        }
        if (frame == null) {
            frame = call.handOverFrame();
            awaited = 0;
            RUNTIME.pending().add(call, this);
        }
        return frame;
    }

    private Slot nextSlot() {
        if (started == slots.length) {
            slots = Arrays.copyOf(slots, Math.max(8, 2 * started));
            for (int i = started; i < slots.length; i++) {
                slots[i] = new Slot();
            }
        }
        return slots[started];
    }

    private void begin(Slot slot, Operation.Kind kind, long request, int stage) {
        // Storing a reference may cost a fence in the collector's barrier, and most rounds repeat the last.
        if (slot.kind != kind) {
            slot.kind = kind;
        }
        slot.handle = Handles.read(request);
        slot.stage = stage;
        slot.pending = true;
        started++;
    }

    @Override
    public void awaitAll() {
        try (Call call = enter()) {
            Frame memory = claimRound(call);
            try {
                long statuses = NativeStatus.alloc(call, started);
                long handles = call.alloc((long) started * Handles.SIZE);
                for (int i = 0; i < started; i++) {
                    Handles.write(handles + (long) i * Handles.SIZE, slots[i].handle);
                }
                boolean partly = Completions.failedInStatus(WaitAllFaults.waitAll(call, started, handles, statuses));
                try {
                    deliver(call, memory, statuses, partly);
                } finally {
                    endRound(call, memory, false);
                }
            } finally {
                unclaim(call);
            }
        }
    }

    /** Delivers every message that arrived, and then throws the first failure. */
    private void deliver(Call call, Frame memory, long statuses, boolean haveCodes) {
        RuntimeException failure = null;
        for (int i = 0; i < started; i++) {
            Slot slot = slots[i];
            long status = statuses + (long) i * Statuses.SIZE;
            int code = haveCodes ? Statuses.error(status) : 0;
            slot.pending = code == MPI_ERR_PENDING;
            slot.bytes = 0;
            try {
                if (code == 0 && slot.kind == Operation.Kind.RECEIVE) {
                    slot.source = Statuses.source(status);
                    slot.tag = Statuses.tag(status);
                    slot.bytes = Statuses.bytes(status, call.word());
                    if (slot.stage >= 0) {
                        memory.copyBack(slot.stage, slot.bytes);
                    }
                } else if (!slot.pending) {
                    check(code);
                }
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        awaited = started;
    }

    @Override
    public Status status(int index) {
        Slot slot = slots[Objects.checkIndex(index, awaited)];
        return switch (slot.kind) {
            case RECEIVE -> NativeStatus.of(slot.source, slot.tag, slot.bytes);
            case RECEIVE_NOTHING -> NativeStatus.FROM_NOBODY;
            default -> NativeStatus.EMPTY;
        };
    }

    /** Leaves what is still pending to ordinary operations, given up, of which the last to end releases the frame. */
    private void endRound(Call call, Frame memory, boolean forGood) {
        int count = started;
        started = 0;
        frame = null;
        RUNTIME.pending().remove(call, this);
        Leftovers leftovers = null;
        for (int i = 0; i < count; i++) {
            if (slots[i].pending) {
                leftovers = leftovers == null ? new Leftovers(memory) : leftovers;
                leftovers.add(call, slots[i]);
            }
        }
        if (leftovers == null) {
            call.recycle(memory);
        } else {
            leftovers.giveUp(call, forGood);
        }
    }

    private static final class Leftovers implements Epilogue {
        private final Frame memory;
        private final List<Operation> operations = new ArrayList<>();
        private int unfinished;

        Leftovers(Frame memory) {
            this.memory = memory;
        }

        synchronized void add(Call call, Slot slot) {
            Handles.write(call.word(), slot.handle);
            operations.add(Operation.started(call, slot.kind, call.word()).then(this));
            unfinished++;
        }

        void giveUp(Call call, boolean forGood) {
            for (Operation operation : operations) {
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
                    endRound(call, frame, false);
                }
            } finally {
                unclaim(call);
            }
        }
    }

    @Override
    protected void conclude(Call call) {
        if (frame != null) {
            endRound(call, frame, true);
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
