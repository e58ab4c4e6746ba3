package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.enter;
import static io.github.panampi.raw.neutral.Constants.MPI_ERR_PENDING;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Lane;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.vendor.WaitAllFaults;
import io.github.panampi.raw.neutral.Calls.MPI_Wait;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import org.jspecify.annotations.Nullable;

/**
 * The request of a short message that was started on the lane. A plain wait ends it there. For anything else it first becomes a
 * {@link NativeRequest}, which takes longer to set up than such a message takes to arrive.
 */
public final class ShortRequest implements ForwardingRequest {
    private static final Lane LANE = RUNTIME.lane();

    /**
     * The {@link LaneSlot} of a receive in flight, null for a finished send that nobody has been told of, the {@link Status} after a
     * wait, or the {@link NativeRequest}. One field keeps this object as small as any can be.
     */
    private @Nullable Object state;

    private ShortRequest(@Nullable Object state) {
        this.state = state;
    }

    /** Returns the request of a send that the library has finished and freed. */
    public static ShortRequest sent() {
        return new ShortRequest(null);
    }

    /** Returns the request of the message that occupies a slot. A send's {@link #operation} must be asked for at once. */
    public static ShortRequest of(LaneSlot slot) {
        return new ShortRequest(slot);
    }

    @Override
    public Status await() {
        if (!onLane() || probesMeanwhile() || !LANE.enter()) {
            return operation().await();
        }
        try {
            if (state instanceof LaneSlot slot) {
                LaneSlot.awaited = slot.bit;
                int code = MPI_Wait.call(slot.request(), LANE.result());
                LaneSlot.awaited = 0;
                return finish(slot, code, LANE.result());
            }
            return report();
        } finally {
            LANE.leaveEmptyHanded();
        }
    }

    private boolean onLane() {
        return state instanceof LaneSlot slot ? slot.onLane() : !(state instanceof NativeRequest);
    }

    private boolean probesMeanwhile() {
        return LateProbes.any() && state instanceof LaneSlot;
    }

    private Status finish(LaneSlot slot, int code, long nativeStatus) {
        try {
            Status status = slot.finish(code, nativeStatus, LANE.word());
            state = status;
            return status;
        } catch (RuntimeException e) {
            state = NativeRequest.failed(e);
            throw e;
        }
    }

    private Status report() {
        Status status = state instanceof Status known ? known : NativeStatus.EMPTY;
        state = status;
        return status;
    }

    /** Waits for requests if all are still on the lane, and tells whether they were. */
    static boolean awaitAll(Object[] requests) {
        int slots = 0;
        for (Object request : requests) {
            if (!(request instanceof ShortRequest it && it.onLane())) {
                return false;
            }
            int bit = it.state instanceof LaneSlot slot ? slot.bit : 0;
            if ((slots & bit) != 0) {
                return false;
            }
            slots |= bit;
        }
        if (LateProbes.any() || !LANE.enter()) {
            return false;
        }
        try {
            LaneSlot.awaited = slots;
            awaitOnLane(requests, LANE.in().address(), LANE.out().address());
            return true;
        } finally {
            LaneSlot.awaited = 0;
            LANE.leaveEmptyHanded();
        }
    }

    private static void awaitOnLane(Object[] requests, long handles, long statuses) {
        int count = 0;
        for (Object request : requests) {
            if (((ShortRequest) request).state instanceof LaneSlot slot) {
                Handles.write(handles + (long) count++ * Handles.SIZE, Handles.read(slot.request()));
            }
        }
        boolean partly = RequestLists.failedInStatus(WaitAllFaults.waitAll(count, handles, statuses));
        RuntimeException failure = null;
        long status = statuses;
        for (Object request : requests) {
            ShortRequest it = (ShortRequest) request;
            if (it.state instanceof LaneSlot slot) {
                int code = partly ? Statuses.error(status) : 0;
                try {
                    if (code != MPI_ERR_PENDING) {
                        it.finish(slot, code, status);
                    }
                } catch (RuntimeException e) {
                    failure = failure == null ? e : failure;
                }
                status += Statuses.SIZE;
            } else {
                it.report();
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public NativeRequest operation() {
        if (state instanceof NativeRequest operation) {
            return operation;
        }
        try (Call call = enter()) {
            NativeRequest operation = convert(call);
            state = operation;
            return operation;
        }
    }

    private NativeRequest convert(Call call) {
        if (state instanceof LaneSlot slot) {
            return slot.operation(call);
        }
        if (state instanceof NativeRequest operation) {
            return operation;
        }
        return state instanceof Status status ? NativeRequest.reported(status) : NativeRequest.sent();
    }

    @Override
    public void close() {
        if (!(state instanceof Status) && RUNTIME.usable()) {
            operation().close();
        }
    }
}
