package io.github.panampi.mpi.internal.decoding;

import static io.github.panampi.tool.Invocation.NONE;

import io.github.panampi.lifecycle.tools.DecodedCall;
import io.github.panampi.lifecycle.tools.TransferList;
import io.github.panampi.tool.Transfer;
import io.github.panampi.tool.TypeSignature;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What each request stands for. An entry is reused with its handle. Operations that were complete at once may share a
 * handle, but a receive of a real message never does, since it has a status of its own.
 */
final class Requests {
    private static final HandleMap<Entry> ENTRIES = new HandleMap<>();

    private static final AtomicLong NUMBERS = new AtomicLong();

    private Requests() {}

    /** Returns the number for a new request or matched message. */
    static long nextNumber() {
        return NUMBERS.incrementAndGet();
    }

    static final class Entry {
        /** Empty for a request that no tool has seen. */
        final TransferList transfers = new TransferList();

        Peers peers = Peers.NOBODY;
        /** Whether the last transfer counts only when its status comes. */
        boolean open;

        long number;
        boolean persistent;
        boolean active;
        /** Whether the status must be asked if it was cancelled. */
        volatile boolean doubtful;
        /** How many calls are waiting for it. */
        private int holds;

        private long handle;
    }

    static synchronized void created(long handle, DecodedCall call, Workspace made, boolean open, boolean persistent) {
        Entry entry = ENTRIES.get(handle);
        // The handle is free again as soon as its wait has returned, and that thread may still have to read the entry.
        if (entry == null || entry.holds > 0) {
            entry = new Entry();
            ENTRIES.put(handle, entry);
        }
        entry.handle = handle;
        entry.peers = made.peers;
        entry.number = made.request;
        entry.persistent = persistent;
        entry.open = open;
        entry.active = !persistent;
        entry.doubtful = false;
        entry.transfers.truncate(0);
        TransferList described = call.ledger();
        for (int i = 0; i < described.size(); i++) {
            entry.transfers.append(described.get(i));
        }
        if (described.isEmpty() && call.seen()) {
            entry.transfers
                    .append(Transfer.Kind.NO_DATA, call.function(), made.peers.info, NONE, NONE, 0)
                    .typed(TypeSignature.BYTES)
                    .setRequest(made.request);
        }
    }

    /** Open MPI gives a persistent request a new handle if the last round is still using the old one. */
    static synchronized void started(Entry entry, long handle) {
        if (!entry.equals(ENTRIES.get(handle))) {
            if (entry.equals(ENTRIES.get(entry.handle))) {
                ENTRIES.put(entry.handle, null);
            }
            ENTRIES.put(handle, entry);
            entry.handle = handle;
        }
        entry.active = true;
        entry.doubtful = false;
    }

    /** Notes that a call is cancelling or freeing a request. */
    static void doubt(long handle, DecodedCall call) {
        Entry entry = ENTRIES.get(handle);
        if (entry != null) {
            entry.doubtful = true;
            call.addRequest(entry.number);
        }
    }

    /** Keeps the entries of an array's requests, or of its active ones, from being reused, until {@link #release}. */
    static synchronized void hold(Workspace workspace, long array, int count, boolean onlyActive) {
        release(workspace);
        if (workspace.held.length < count) {
            workspace.held = new Entry[count];
        }
        for (int i = 0; i < count; i++) {
            Entry entry = ENTRIES.get(Decoders.handleAt(array, i));
            if (entry != null && (entry.active || !onlyActive)) {
                entry.holds++;
                workspace.held[i] = entry;
            }
        }
        workspace.heldCount = Math.max(count, 0);
    }

    static synchronized void release(Workspace workspace) {
        while (workspace.heldCount > 0) {
            Entry entry = workspace.held[--workspace.heldCount];
            if (entry != null) {
                entry.holds--;
                workspace.held[workspace.heldCount] = null;
            }
        }
    }
}
