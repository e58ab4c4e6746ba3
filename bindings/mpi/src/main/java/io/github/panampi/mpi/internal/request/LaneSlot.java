package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.RUNTIME;
import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.mpi.internal.core.Native.enter;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.SegmentRegion;
import io.github.panampi.lifecycle.memory.Zones;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import java.lang.foreign.Arena;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The memory of a short message that was started on the lane: its native request, and a copy of its data unless that is
 * received in place. A slot is used again and again, until its message has to become a {@link NativeRequest}.
 *
 * <p>Calls do not overlap where there is a lane, so nothing here takes a lock.
 */
public final class LaneSlot {
    /** The most bytes in a message. */
    public static final long ROOM = TruncationOverrun.SHORT;

    static final int COUNT = Integer.SIZE;

    /** A cache line, which holds the native request. */
    private static final int HEADER = 64;

    /** So many copies lie where Open MPI may overrun them, which spares their receives a slower datatype. */
    private static final int IN_ZONES = 2;

    private static final long MEMORY =
            Arena.global().allocate(COUNT * (HEADER + ROOM), HEADER).address();
    private static final LaneSlot[] ALL = new LaneSlot[COUNT];

    /** One bit for each slot whose memory the library may use. */
    private static int busy;
    /** One bit for each slot that the lane's present call waits for. */
    static int awaited;

    static {
        for (int i = 0; i < COUNT; i++) {
            ALL[i] = new LaneSlot(i, i < IN_ZONES && TruncationOverrun.PREVENTED ? Zones.takeForGood(ROOM) : 0);
        }
        RUNTIME.pending().keptApart(LaneSlot::listAll);
    }

    final int bit;
    private final long address;
    /** The address of the copy if that is in one of the {@link Zones}, or else 0. */
    private final long zone;
    /** Null for a send. */
    private @Nullable SegmentRegion<?> into;
    /** What the message has become. This object then serves no other. */
    private @Nullable NativeRequest operation;

    private LaneSlot(int index, long zone) {
        this.zone = zone;
        bit = 1 << index;
        address = MEMORY + index * (HEADER + ROOM);
    }

    /** Returns a slot for the message that is about to start, or null if all are busy. */
    public static @Nullable LaneSlot free() {
        return busy == -1 ? null : ALL[Integer.numberOfTrailingZeros(~busy)];
    }

    /** Returns the address of the native request. */
    public long request() {
        return address;
    }

    /** Returns the address of the copy. */
    public long data() {
        return zone == 0 ? address + HEADER : zone;
    }

    /** Tells whether the library may write past the end of the copy. */
    public boolean bearsAnOverrun() {
        return zone != 0;
    }

    /** Keeps the slot for a send that has started, or for a receive whose buffer is an array or is {@linkplain SegmentRegion#keep kept}. */
    public void occupy(@Nullable SegmentRegion<?> buffer) {
        busy |= bit;
        into = buffer;
    }

    boolean onLane() {
        return operation == null;
    }

    /** Delivers a receive that the library is done with, and frees the slot even if that throws. */
    Status finish(int code, long nativeStatus, long scratch) {
        SegmentRegion<?> buffer = Objects.requireNonNull(into);
        into = null;
        vacate(bit, zone);
        buffer.letGo();
        check(code);
        Status status = NativeStatus.read(nativeStatus, scratch);
        TruncationOverrun.checkLength(status.bytes(), buffer.dataSize());
        if (!buffer.lasting()) {
            buffer.deliver(data(), status.bytes());
        }
        return status;
    }

    private static void vacate(int bit, long zone) {
        busy &= ~bit;
        if (zone != 0) {
            Zones.tidy(zone, ROOM);
        }
    }

    /** Returns the message as an operation of the runtime's. */
    NativeRequest operation(Call call) {
        if (operation == null) {
            if ((awaited & bit) != 0) {
                throw NativeRequest.taken();
            }
            operation = list(call);
        }
        return operation;
    }

    private NativeRequest list(Call call) {
        SegmentRegion<?> buffer = into;
        if (buffer != null && buffer.lasting()) {
            call.lastingFrame().takeOver(buffer);
            vacate(bit, zone);
        } else {
            call.lastingFrame().carry(new Copy(bit, zone, data(), buffer));
        }
        int index = Integer.numberOfTrailingZeros(bit);
        ALL[index] = new LaneSlot(index, zone);
        return buffer == null
                ? NativeRequest.started(call, NativeRequest.Kind.SEND, request())
                : NativeRequest.started(call, NativeRequest.Kind.RECEIVE, request())
                        .into(buffer);
    }

    private static void listAll() {
        for (LaneSlot slot : ALL) {
            if (slot.into != null && (awaited & slot.bit) == 0) {
                try (Call call = enter()) {
                    slot.operation(call);
                }
            }
        }
    }

    /** Keeps a slot's memory for as long as an operation's frame. */
    private record Copy(
            int bit, long zone, long address, @Nullable SegmentRegion<?> into) implements Frame.Rider {
        @Override
        public void copyIn() {}

        @Override
        public void copyBack(long bytes) {
            if (into != null) {
                into.deliver(address, bytes);
            }
        }

        @Override
        public void release() {
            vacate(bit, zone);
        }
    }
}
