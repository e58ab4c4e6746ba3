package io.github.panampi.samples;

import io.github.panampi.memory.Buf;
import io.github.panampi.mpi.Comm;
import io.github.panampi.mpi.Mpi;
import io.github.panampi.mpi.Op;
import io.github.panampi.mpi.Pieces;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * Sorts keys that are spread over the ranks, so that rank 0 ends with the smallest. The ranks agree on splitters from a
 * sample, and then each sends every key to the rank whose range it is in. Nobody knows beforehand how many will arrive.
 */
public final class SampleSort {
    private static final int SAMPLES_PER_RANK = 64;

    private SampleSort() {}

    /** Takes the number of keys on each rank (default 200000). */
    public static void main(String[] args) {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 200_000;
        Mpi.run(mpi -> {
            Comm world = mpi.world();
            if (count < 0) {
                throw new IllegalArgumentException("Usage: SampleSort [KEYS_PER_RANK]");
            }
            long[] keys = new SplittableRandom(world.rank())
                    .longs(count, -1_000_000, 1_000_000)
                    .toArray();
            long before = fingerprint(world, keys);

            long[] sorted = sort(world, keys);

            if (!isInOrder(world, sorted) || fingerprint(world, sorted) != before) {
                throw new AssertionError("The keys are out of order, or are not those that went in");
            }
            long[] shares = world.gather((long) sorted.length, 0);
            if (world.rank() == 0) {
                System.out.println("Sample sort: " + LongStream.of(shares).sum() + " keys are in order, shared as "
                        + Arrays.toString(shares));
            }
        });
    }

    /** Returns this rank's share of all keys, in order. It sorts the array that it is given too. */
    public static long[] sort(Comm world, long[] keys) {
        Arrays.sort(keys);
        long[] sample = new long[Math.min(keys.length, SAMPLES_PER_RANK)];
        Arrays.setAll(sample, i -> keys[(int) ((long) i * keys.length / sample.length)]);
        long[] samples = world.allGatherV(Buf.of(sample)).buffer().toArray();
        Arrays.sort(samples);

        long[] counts = new long[world.size()];
        int owner = 0;
        for (long key : keys) {
            while (owner + 1 < counts.length && key >= samples[(int) ((owner + 1L) * samples.length / counts.length)]) {
                owner++;
            }
            counts[owner]++;
        }

        long[] share = world.allToAllV(Pieces.of(Buf.of(keys), counts)).buffer().toArray();
        Arrays.sort(share);
        return share;
    }

    private static boolean isInOrder(Comm world, long[] share) {
        long largest = LongStream.of(share).max().orElse(Long.MIN_VALUE);
        long previous = world.exclusiveScan(largest, Op.MAX).orElse(Long.MIN_VALUE);
        boolean ordered = true;
        for (long key : share) {
            ordered &= previous <= key;
            previous = key;
        }
        return world.allReduce(ordered, Op.AND);
    }

    /** Returns a hash of all ranks' keys that does not depend on where each is. */
    private static long fingerprint(Comm world, long[] keys) {
        return world.allReduce(
                LongStream.of(keys)
                        .map(key -> new SplittableRandom(key).nextLong())
                        .sum(),
                Op.SUM);
    }
}
