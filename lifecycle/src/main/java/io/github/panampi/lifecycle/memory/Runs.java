package io.github.panampi.lifecycle.memory;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The values of a shape as stretches of adjacent bytes, in the order in which they travel. */
public final class Runs {
    /** The most that an array holds, and that a library takes for one datatype. */
    private static final int MOST = 1 << 30;

    private long[] offsets = new long[2];
    private long[] lengths = new long[2];
    private int count;
    private long dataSize;

    private Runs() {}

    /**
     * Lists the runs of a shape. Padding counts as a gap.
     *
     * @throws IllegalArgumentException if there are more than 2^30
     */
    public static Runs of(Shape shape) {
        Runs runs = new Runs();
        shape.primitives().walk(0, runs::add);
        return runs;
    }

    private boolean add(long offset, long bytes) {
        dataSize += bytes;
        if (count > 0 && offsets[count - 1] + lengths[count - 1] == offset) {
            lengths[count - 1] += bytes;
            return true;
        }
        if (count == MOST) {
            throw new IllegalArgumentException("A pattern cannot have more than " + MOST + " separate blocks");
        }
        if (count == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * count);
            lengths = Arrays.copyOf(lengths, 2 * count);
        }
        offsets[count] = offset;
        lengths[count++] = bytes;
        return true;
    }

    /** Returns the number of runs. */
    public int count() {
        return count;
    }

    /** Returns where a run starts, in bytes from the shape's origin. */
    public long offset(int run) {
        return offsets[run];
    }

    /** Returns the bytes in a run. */
    public long length(int run) {
        return lengths[run];
    }

    /** Puts the runs of some items, which lie {@code extent} bytes apart, side by side in native memory. */
    void pack(MemorySegment from, long origin, long extent, long items, long address) {
        long next = address;
        for (int i = 0; i < count; next += lengths[i++]) {
            Strides.gather(from, origin + offsets[i], extent, next, dataSize, items, lengths[i]);
        }
    }

    /** Does the reverse of {@link #pack}. */
    void unpack(long address, MemorySegment to, long origin, long extent, long items) {
        long next = address;
        for (int i = 0; i < count; next += lengths[i++]) {
            Strides.scatter(next, dataSize, to, origin + offsets[i], extent, items, lengths[i]);
        }
    }
}
