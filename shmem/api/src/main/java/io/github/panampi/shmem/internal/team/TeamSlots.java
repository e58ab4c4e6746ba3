package io.github.panampi.shmem.internal.team;

import static io.github.panampi.shmem.internal.core.Native.onThisPe;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_SYNC_SIZE;
import static io.github.panampi.shmem.raw.neutral.Constants.SHMEM_SYNC_VALUE;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.shmem.internal.core.Settings;
import io.github.panampi.shmem.raw.neutral.Calls.pshmem_align;
import java.util.BitSet;

/**
 * The symmetric work space of all teams, one slot each. Only the world can allocate, but any team can split, so the
 * slots are set aside at the start.
 */
public final class TeamSlots {
    public static final long CACHE_LINE = 64;

    public static final int WORLD = 0;
    public static final int SHARED = 1;
    private static final int COUNT = 256;

    /** A barrier may follow another collective at once, so each has its own {@code pSync}. */
    static final long BARRIER_SYNC = 0;

    static final long DATA_SYNC = (long) SHMEM_SYNC_SIZE * Long.BYTES;
    /** The {@code pWrk} of reductions. Neither library touches it, so it need not grow with them. */
    public static final long WORK = 2 * DATA_SYNC;
    /** How many elements this PE gives to a collect. */
    public static final long SHARE = WORK + Long.BYTES;

    public static final long RENDEZVOUS = SHARE + Long.BYTES;

    private final long base;
    private final long slotBytes;
    private final BitSet taken = new BitSet();

    public TeamSlots(int peCount) {
        slotBytes = RENDEZVOUS + Rendezvous.bytesFor(peCount);
        base = pshmem_align.call(CACHE_LINE, COUNT * slotBytes + ClosingCount.BYTES);
        if (base == 0) {
            throw new IllegalStateException("The symmetric heap is too small for the teams of " + peCount
                    + " PEs. Raise -D" + Settings.HEAP_SIZE + ".");
        }
        take(WORLD);
        take(SHARED);
    }

    public long address(int slot) {
        return base + slot * slotBytes;
    }

    /** Returns the room after the last slot, for the {@link ClosingCount}. */
    public long end() {
        return address(COUNT);
    }

    /** Takes a slot that is free on every PE of a team. */
    public int agreeOnOne(Rendezvous parent) {
        for (int lowest = 0; ; ) {
            int slot = take(lowest);
            parent.compare(CollectiveKind.SPLIT, slot);
            lowest = (int) parent.highest(0);
            if (lowest < COUNT && parent.same(0)) {
                return slot;
            }
            free(slot);
            if (lowest == COUNT) {
                throw new IllegalStateException("There can be at most " + COUNT + " teams at once" + onThisPe()
                        + ". Close those that are no longer needed.");
            }
        }
    }

    /** Takes and clears the first free slot from a number on, or returns {@link #COUNT}. */
    private synchronized int take(int lowest) {
        int slot = taken.nextClearBit(lowest);
        if (slot < COUNT) {
            taken.set(slot);
            Mem.ALL.asSlice(address(slot), slotBytes).fill((byte) 0);
            for (long word = BARRIER_SYNC; word < WORK; word += Long.BYTES) {
                Mem.putLong(address(slot) + word, SHMEM_SYNC_VALUE);
            }
        }
        return slot;
    }

    public synchronized void free(int slot) {
        taken.clear(slot);
    }
}
