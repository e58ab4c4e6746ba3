package io.github.panampi.samples;

import io.github.panampi.shmem.Shmem;
import io.github.panampi.shmem.SymLongs;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Random-access updates: every PE XORs random numbers into random places of one table that is spread over all. */
public final class Gups {
    private static final int WORDS_PER_PE = 1 << 16;
    private static final int UPDATES_PER_PE = 4 * WORDS_PER_PE;

    private Gups() {}

    /** Runs on any number of PEs. */
    public static void main(String[] args) {
        Shmem.run(shmem -> {
            int pes = shmem.peCount();
            SymLongs table = shmem.longs(WORDS_PER_PE);

            long start = System.nanoTime();
            SplittableRandom random = new SplittableRandom(shmem.myPe());
            for (int i = 0; i < UPDATES_PER_PE; i++) {
                long value = random.nextLong();
                table.xor(indexOf(value), value, ownerOf(value, pes));
            }
            shmem.barrierAll();
            long nanos = System.nanoTime() - start;

            if (!Arrays.equals(table.local().toArray(), replay(shmem.myPe(), pes))) {
                throw new AssertionError("PE " + shmem.myPe() + " has lost updates");
            }
            shmem.barrierAll();
            if (shmem.myPe() == 0) {
                long updates = (long) pes * UPDATES_PER_PE;
                System.out.printf(
                        "%d updates on %d PEs, none lost: %.4f GUPS%n", updates, pes, (double) updates / nanos);
            }
        });
    }

    /** Works out alone what one PE's part of the table must be. */
    private static long[] replay(int me, int pes) {
        long[] expected = new long[WORDS_PER_PE];
        for (int pe = 0; pe < pes; pe++) {
            SplittableRandom random = new SplittableRandom(pe);
            for (int i = 0; i < UPDATES_PER_PE; i++) {
                long value = random.nextLong();
                if (ownerOf(value, pes) == me) {
                    expected[indexOf(value)] ^= value;
                }
            }
        }
        return expected;
    }

    private static int indexOf(long value) {
        return Math.floorMod(value, WORDS_PER_PE);
    }

    private static int ownerOf(long value, int pes) {
        return Math.floorMod(value >> Integer.SIZE, pes);
    }
}
