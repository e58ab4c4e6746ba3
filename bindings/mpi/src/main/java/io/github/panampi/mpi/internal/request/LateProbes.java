package io.github.panampi.mpi.internal.request;

import static io.github.panampi.mpi.internal.core.Native.check;
import static io.github.panampi.raw.neutral.Constants.MPI_COMM_SELF;
import static io.github.panampi.raw.neutral.Constants.MPI_PROC_NULL;

import io.github.panampi.lifecycle.Call;
import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.mpi.internal.core.NativeStatus;
import io.github.panampi.mpi.internal.vendor.ReceiveNumbers;
import io.github.panampi.mpi.internal.vendor.TruncationOverrun;
import io.github.panampi.raw.neutral.Calls.PMPI_Cancel;
import io.github.panampi.raw.neutral.Calls.PMPI_Iprobe;
import io.github.panampi.raw.neutral.Calls.PMPI_Test_cancelled;
import io.github.panampi.raw.neutral.Calls.PMPI_Wait;
import io.github.panampi.raw.neutral.Handles;
import io.github.panampi.raw.neutral.Statuses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Lets Open MPI fetch a long message directly although its receive started first. Such a receive must be one into which the library
 * copies, or it could {@linkplain TruncationOverrun overrun}. So while the program waits, the receives that are not yet matched
 * are taken back, and each starts again once a probe has shown its message's length.
 *
 * <p>A receive that is taken back loses its place in the library's queue. That is harmless unless a later receive could match the same
 * message. So it is taken back only if the {@link ReceiveNumbers} show that every later one was reported here, and if each of those
 * either cannot match or is taken back too. A receive that nobody reports can therefore cost speed, but never order.
 *
 * <p>Direct transfers are allowed only where calls do not overlap, so nothing here takes a lock.
 */
public final class LateProbes {
    /** What keeps the native request of a receive. */
    public interface Holder {
        /** Tells whether the receive is in flight, and nobody has cancelled it. */
        boolean cancellable();

        long handle();

        /** Puts another native request in the place of one that has ended. */
        void replace(long handle);
    }

    /** Up to this size, a message is copied in less time than it takes to start its receive again and fetch it. */
    private static final long COPIED_BYTES = 16 << 10;

    /** Enough for all the neighbours of a cube. Each wait has work for each receive. */
    private static final int MOST = 32;

    /** A receive that stays unmatched, as one for a last word does, must not slow every wait. */
    private static final int MOST_WAITS = 8;

    /** In the order of their starts. */
    private static final List<Entry> ENTRIES = new ArrayList<>();

    private static final class Entry {
        final UnsizedReceive receive;
        final Holder holder;
        /** The number that the communicator's next receive gets, unless one has started that was not reported. */
        int nextNumber;

        int waits;

        Entry(UnsizedReceive receive, Holder holder) {
            this.receive = receive;
            this.holder = holder;
        }
    }

    private LateProbes() {}

    /** Tells whether a receive into so many bytes is worth {@link #add}ing. Ask inside a call. */
    public static boolean suits(long room) {
        return room > COPIED_BYTES && room <= TruncationOverrun.LONGEST && ReceiveNumbers.known();
    }

    /** Tells whether a wait may have something to do here. */
    public static boolean any() {
        return TruncationOverrun.PREVENTED && !ENTRIES.isEmpty();
    }

    /** Reports a receive that has just started, and that may be taken back. */
    public static void add(UnsizedReceive receive, Holder holder) {
        // A persistent receive may still have the entry of its last round.
        ENTRIES.removeIf(entry -> entry.holder.equals(holder) || !entry.holder.cancellable());
        if (ENTRIES.size() < MOST) {
            keep(new Entry(receive, holder));
        } else {
            started(receive.context(), receive.peer(), receive.label());
        }
    }

    private static void keep(Entry entry) {
        numbered(entry.receive.context(), 1);
        entry.nextNumber = ReceiveNumbers.of(entry.holder.handle()) + 1;
        ENTRIES.add(entry);
    }

    /** Reports any other receive that has just started. The library gives no number to one from nobody. */
    public static void started(long context, int peer, int label) {
        if (any() && peer != MPI_PROC_NULL && !overlapsAny(ENTRIES, ENTRIES.size(), context, peer, label)) {
            numbered(context, 1);
        }
    }

    /** Reports so many probes, or receives that take no message from those here. */
    public static void numbered(long context, int count) {
        for (int i = 0; i < ENTRIES.size(); i++) {
            if (ENTRIES.get(i).receive.context() == context) {
                ENTRIES.get(i).nextNumber += count;
            }
        }
    }

    private static boolean overlapsAny(List<Entry> entries, int count, long context, int peer, int label) {
        for (int i = 0; i < count; i++) {
            if (entries.get(i).receive.overlaps(context, peer, label)) {
                return true;
            }
        }
        return false;
    }

    /** Probes for the receives until all have their messages, or a wait that is to follow would return at once. */
    public static void probeUntil(Call call, Predicate<Call> over) {
        // An outer call may be waiting for one of the native requests.
        if (call.nested()) {
            return;
        }
        ENTRIES.removeIf(
                entry -> !entry.holder.cancellable() || entry.receive.comm().isClosed() || ++entry.waits > MOST_WAITS);
        List<Entry> taken = withOrderKnown(call);
        if (taken.isEmpty()) {
            return;
        }
        // While a receive is out of the library, its holder has this request, which never completes.
        long standIn = ReceiveNumbers.startMarker(call, 0, MPI_COMM_SELF);
        long status = NativeStatus.alloc(call, 1);
        takeBack(call, taken, standIn, status);
        try {
            for (boolean last = false; !last && !taken.isEmpty(); ) {
                last = over.test(call);
                probe(call, taken, status);
            }
        } finally {
            for (Entry entry : taken) {
                entry.holder.replace(entry.receive.startBounded());
                keep(entry);
            }
            ReceiveNumbers.endMarker(call, standIn);
        }
    }

    /** Removes all entries, and returns those after which no receive has started unreported. */
    private static List<Entry> withOrderKnown(Call call) {
        List<Entry> known = new ArrayList<>();
        UnsizedReceive marked = null;
        int number = 0;
        for (int i = 0; i < ENTRIES.size(); i++) {
            Entry entry = ENTRIES.get(i);
            UnsizedReceive receive = entry.receive;
            if (marked == null || marked.context() != receive.context()) {
                long marker = ReceiveNumbers.startMarker(call, receive.peer(), receive.context());
                number = ReceiveNumbers.of(marker) + 1;
                ReceiveNumbers.endMarker(call, marker);
                numbered(receive.context(), 1);
                marked = receive;
            }
            if (entry.nextNumber == number) {
                known.add(entry);
            }
        }
        ENTRIES.clear();
        return known;
    }

    /** Cancels receives, and removes from the list those that were matched already. */
    private static void takeBack(Call call, List<Entry> entries, long standIn, long status) {
        // A cancel takes in no messages, but a question may. So all are cancelled before the first is asked about.
        long cell = call.alloc(Handles.SIZE);
        for (Entry entry : entries) {
            Handles.write(cell, entry.holder.handle());
            check(PMPI_Cancel.call(cell));
        }
        entries.removeIf(entry -> {
            long request = entry.holder.handle();
            if (!NativeRequest.finished(call, request, status) || !cancelled(call, status)) {
                return true;
            }
            Handles.write(cell, request);
            check(PMPI_Wait.call(cell, status));
            entry.holder.replace(standIn);
            return false;
        });
    }

    private static boolean cancelled(Call call, long status) {
        check(PMPI_Test_cancelled.call(status, call.word()));
        return Mem.getInt(call.word()) != 0;
    }

    /** Starts and removes the receives whose messages have arrived. */
    private static void probe(Call call, List<Entry> entries, long status) {
        for (int i = 0; i < entries.size(); i++) {
            UnsizedReceive receive = entries.get(i).receive;
            check(PMPI_Iprobe.call(receive.peer(), receive.label(), receive.context(), call.word(), status));
            if (Mem.getInt(call.word()) == 0) {
                continue;
            }
            int source = Statuses.source(status);
            int tag = Statuses.tag(status);
            // A message that came just after an earlier receive's probe is still that receive's.
            if (!overlapsAny(entries, i, receive.context(), source, tag)) {
                long request = receive.startFor(source, tag, Statuses.bytes(status, call.word()));
                entries.remove(i--).holder.replace(request);
            }
        }
    }
}
