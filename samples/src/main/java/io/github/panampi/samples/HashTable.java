package io.github.panampi.samples;

import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymLongs;
import java.util.SplittableRandom;

/**
 * A distributed hash table of counters, with no locks and no server: a PE claims a key's slot with compare-and-swap,
 * wherever it lies, and adds to its count atomically.
 */
public final class HashTable {
    private static final int SLOTS_PER_PE = 2048;
    private static final int KEYS_PER_PE = SLOTS_PER_PE / 2;
    private static final long EMPTY = 0;

    private final SymLongs keys;
    private final SymLongs counts;
    private final long slots;

    private HashTable(Shmem shmem) {
        keys = shmem.longs(SLOTS_PER_PE);
        counts = shmem.longs(SLOTS_PER_PE);
        slots = (long) SLOTS_PER_PE * shmem.peCount();
    }

    /** Runs on any number of PEs. */
    public static void main(String[] args) {
        Shmem.run(shmem -> {
            HashTable table = new HashTable(shmem);
            int pes = shmem.peCount();
            long first = 1 + (long) KEYS_PER_PE * shmem.myPe();
            long total = (long) KEYS_PER_PE * pes;

            // Each PE adds its own keys and the next PE's, so two race for every slot.
            for (long i = 0; i < KEYS_PER_PE; i++) {
                for (long key : new long[] {first + i, (first + i + KEYS_PER_PE - 1) % total + 1}) {
                    table.add(key, key);
                }
            }
            shmem.barrierAll();

            for (long key = first; key < first + KEYS_PER_PE; key++) {
                if (table.count(key) != 2 * key || table.count(-key) != 0) {
                    throw new AssertionError("Key " + key + " has the count " + table.count(key));
                }
            }
            shmem.barrierAll();
            if (shmem.myPe() == 0) {
                System.out.println(total + " keys on " + pes + " PEs have the right counts");
            }
        });
    }

    private void add(long key, long amount) {
        for (long probe = 0; probe < slots; probe++) {
            long slot = slotOf(key, probe);
            long found = keys.compareSwap(slot % SLOTS_PER_PE, EMPTY, key, ownerOf(slot));
            if (found == EMPTY || found == key) {
                counts.add(slot % SLOTS_PER_PE, amount, ownerOf(slot));
                return;
            }
        }
        throw new IllegalStateException("The table is full");
    }

    private long count(long key) {
        for (long probe = 0; probe < slots; probe++) {
            long slot = slotOf(key, probe);
            long found = keys.get(slot % SLOTS_PER_PE, ownerOf(slot));
            if (found == key) {
                return counts.get(slot % SLOTS_PER_PE, ownerOf(slot));
            }
            if (found == EMPTY) {
                break;
            }
        }
        return 0;
    }

    private long slotOf(long key, long probe) {
        return (new SplittableRandom(key).nextLong(slots) + probe) % slots;
    }

    private static int ownerOf(long slot) {
        return (int) (slot / SLOTS_PER_PE);
    }
}
