package io.github.panampi.mpi.internal.p2p;

import static io.github.panampi.raw.neutral.Constants.MPI_ERR_PENDING;
import static io.github.panampi.raw.neutral.Constants.MPI_REQUEST_NULL;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.Pending;
import io.github.panampi.lifecycle.memory.Frame;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.Batch;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Status;
import io.github.panampi.mpi.internal.core.Native;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.request.LateProbes;
import io.github.panampi.mpi.internal.request.NativeRequest;
import io.github.panampi.mpi.internal.vendor.ProbeFirst;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;

/** The messages of one round of a {@link Batch}. They are kept in arrays, since objects would limit the message rate. */
abstract class BatchRound extends Pending {
    /** A slot's role is one of these, or the number of the staging copy that it receives into. */
    static final int SEND = -1;

    static final int RECEIVE_IN_PLACE = -2;
    static final int RECEIVE_NOTHING = -3;

    private int[] roles = {};
    /** The bytes in each receive's buffer. */
    private long[] buffers = {};
    /** The library's statuses as it wrote them. Few are ever asked for, so they are read only then. */
    private byte[] outcomes = {};
    /** The address of the native requests, in the round's frame. */
    private long requests;
    /** How many requests fit there, which is none while there is no frame. */
    private int room;

    private long round;
    private int count;
    private int delivered;
    /** Whether some receive must be copied back, or may be truncated with no error. */
    private boolean needsLengths;

    final int count() {
        return count;
    }

    final boolean haveRoom() {
        return count < room;
    }

    final void makeRoom(Frame frame) {
        if (count == roles.length) {
            roles = Arrays.copyOf(roles, Math.max(8, 2 * count));
            buffers = Arrays.copyOf(buffers, roles.length);
            outcomes = new byte[Math.multiplyExact(roles.length, Statuses.SIZE)];
        }
        long larger = frame.alloc((long) roles.length * Handles.SIZE);
        for (int slot = 0; slot < count; slot++) {
            long request = room == 0 ? MPI_REQUEST_NULL : Handles.read(request(slot));
            Handles.write(larger + (long) slot * Handles.SIZE, request);
        }
        requests = larger;
        room = roles.length;
        delivered = 0;
    }

    /** Returns the address of a slot's request. */
    final long request(int slot) {
        return requests + (long) slot * Handles.SIZE;
    }

    /** Takes the next slot, for a send whose request the library has just written. */
    final void addSend() {
        roles[count++] = SEND;
    }

    /** Takes the next slot, for a receive into so many bytes whose request has just been written, and returns its number. */
    final int addReceive(int role, int source, long bytes) {
        roles[count] = source == Comm.PROC_NULL ? RECEIVE_NOTHING : role;
        buffers[count] = bytes;
        if (TruncationOverrun.OB1 || role >= 0 || source == Comm.ANY_SOURCE) {
            needsLengths = true;
        }
        return count++;
    }

    /** Returns a view of a receive's slot, which lasts for this round. */
    final LateProbes.Holder holderOf(int slot) {
        long own = round;
        return new LateProbes.Holder() {
            @Override
            public boolean cancellable() {
                return round == own;
            }

            @Override
            public long handle() {
                return Handles.read(request(slot));
            }

            @Override
            public void replace(long handle) {
                Handles.write(request(slot), handle);
            }
        };
    }

    @Override
    protected final boolean finished(Call call) {
        // Polling needs a frame of its own.
        try (Call inner = Native.enter()) {
            long status = NativeStatus.alloc(inner, 1);
            for (int slot = 0; slot < count; slot++) {
                if (!NativeRequest.finished(inner, Handles.read(request(slot)), status)) {
                    return false;
                }
            }
            return true;
        }
    }

    final boolean onlySends() {
        return Arrays.stream(roles, 0, count).allMatch(role -> role == SEND);
    }

    final NativeRequest.Kind kind(int slot) {
        return switch (roles[slot]) {
            case SEND -> NativeRequest.Kind.SEND;
            case RECEIVE_NOTHING -> NativeRequest.Kind.RECEIVE_NOTHING;
            default -> NativeRequest.Kind.RECEIVE;
        };
    }

    /** Delivers every message that arrived, and then throws the first failure. */
    final void deliver(Frame frame, long statuses, boolean haveCodes, long scratch) {
        if (haveCodes || needsLengths) {
            deliverEach(frame, statuses, haveCodes, scratch);
        }
        MemorySegment.copy(Mem.ALL, JAVA_BYTE, statuses, outcomes, 0, count * Statuses.SIZE);
        delivered = count;
    }

    private void deliverEach(Frame frame, long statuses, boolean haveCodes, long scratch) {
        RuntimeException failure = null;
        for (int slot = 0; slot < count; slot++) {
            long status = statuses + (long) slot * Statuses.SIZE;
            int code = haveCodes ? Statuses.error(status) : 0;
            try {
                if (code != 0) {
                    Native.check(code == MPI_ERR_PENDING ? 0 : code);
                } else if (roles[slot] >= 0 || roles[slot] == RECEIVE_IN_PLACE) {
                    long bytes = Statuses.bytes(status, scratch);
                    TruncationOverrun.checkLength(bytes, buffers[slot]);
                    ProbeFirst.received(bytes, buffers[slot]);
                    if (roles[slot] >= 0) {
                        frame.copyBack(roles[slot], bytes);
                    }
                }
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    final Status statusOf(int slot) {
        return switch (kind(Objects.checkIndex(slot, delivered))) {
            case RECEIVE -> read(slot);
            case RECEIVE_NOTHING -> NativeStatus.FROM_NOBODY;
            default -> NativeStatus.EMPTY;
        };
    }

    private Status read(int slot) {
        try (Call call = Native.enter()) {
            long status = NativeStatus.alloc(call, 1);
            MemorySegment.copy(outcomes, slot * Statuses.SIZE, Mem.ALL, JAVA_BYTE, status, Statuses.SIZE);
            return NativeStatus.read(call, status);
        }
    }

    /** Ends the round. Its statuses stay until the next begins. */
    final void clear() {
        round++;
        count = 0;
        room = 0;
        needsLengths = false;
    }

    /** Takes up a round that was cleared, whose first slots the library is done with. */
    final void resumeAfter(int finished) {
        count = finished;
    }
}
