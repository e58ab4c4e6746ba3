package io.github.panampi.lifecycle.memory;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * The scopes whose memory one blocking call uses in place.
 *
 * <p>The linker would keep a scope's arena open by itself, but with two atomic updates for each buffer, which show in
 * the latency of a message. Here the caller only makes a note, and a thread that closes a scope reads all the notes.
 */
class Borrower {
    private static final List<Borrower> ALL = new ArrayList<>();

    private final Thread thread = Thread.currentThread();
    /** Numbers and not references, since storing a reference may cost a fence in the collector's barrier. */
    private long first;

    private long second;

    @SuppressWarnings("this-escape") // Others read only the fields above.
    Borrower() {
        synchronized (ALL) {
            ALL.add(this);
        }
    }

    final void unregister() {
        synchronized (ALL) {
            ALL.remove(this);
        }
    }

    /** Returns a region's native memory as a blocking call can be passed it, until {@link #giveBack}. */
    final MemorySegment guard(Region<?> region, MemorySegment direct) {
        ScopeMemory owner = region.owner;
        MemorySegment unchecked = region.unchecked;
        // Failing a loan, the linker checks the segment and keeps its arena open for the length of the call.
        return owner != null && unchecked != null && borrow(owner) ? unchecked : direct;
    }

    private boolean borrow(ScopeMemory memory) {
        if (first == 0) {
            first = memory.number;
        } else if (second == 0) {
            second = memory.number;
        } else {
            return false;
        }
        AsymmetricFence.light();
        return memory.lends();
    }

    /** Ends the loans. */
    protected final void giveBack() {
        first = 0;
        second = 0;
    }

    /** Tells whether a call uses a scope that has just stopped lending. */
    static boolean anyUses(ScopeMemory memory) {
        synchronized (ALL) {
            boolean fenced = false;
            for (Borrower borrower : ALL) {
                if (!fenced && !borrower.thread.equals(Thread.currentThread())) {
                    AsymmetricFence.heavy();
                    fenced = true;
                }
                if (borrower.first == memory.number || borrower.second == memory.number) {
                    return true;
                }
            }
            return false;
        }
    }
}
