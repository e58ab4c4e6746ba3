package io.github.panampi.profiler;

import io.github.panampi.tool.ToolContext;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Maps this rank's {@link System#nanoTime} to rank 0's, counted from the start of the profile.
 *
 * <p>There is a moment in each barrier at which all ranks are inside it, and that bounds the difference between two
 * clocks. The bounds of several barriers are intersected, at the start and again at the end, for the drift.
 */
final class Clock {
    private static final int BARRIERS = 16;

    private final Fix first;
    private volatile @Nullable Fix last;

    /** At the local time {@code at}, rank 0's clock was ahead by {@code offset}, and it read {@code origin} before. */
    private record Fix(long at, long offset, long origin) {}

    Clock(ToolContext context) {
        first = measure(context);
    }

    void realign(ToolContext context) {
        last = measure(context);
    }

    /** Returns this rank's {@link System#nanoTime} at the start of the profile. */
    long zero() {
        return first.origin - first.offset;
    }

    /** Returns how far the clocks have moved apart, once they were aligned again. */
    long drift() {
        Fix end = last;
        return end == null ? 0 : Math.abs(end.offset - first.offset);
    }

    long sinceStart(long nanoTime) {
        Fix end = last;
        double drift = end == null ? 0 : (double) (end.offset - first.offset) / Math.max(1, end.at - first.at);
        return nanoTime + first.offset + Math.round(drift * (nanoTime - first.at)) - first.origin;
    }

    private static Fix measure(ToolContext context) {
        ByteBuffer times = ByteBuffer.allocate(2 * BARRIERS * Long.BYTES);
        for (int i = 0; i < BARRIERS; i++) {
            times.putLong(System.nanoTime());
            context.barrier();
            times.putLong(System.nanoTime());
        }
        LongBuffer mine = times.flip().asLongBuffer();
        LongBuffer root = ByteBuffer.wrap(context.broadcast(times.array())).asLongBuffer();
        long least = Long.MIN_VALUE;
        long most = Long.MAX_VALUE;
        for (int i = 0; i < 2 * BARRIERS; i += 2) {
            least = Math.max(least, root.get(i) - mine.get(i + 1));
            most = Math.min(most, root.get(i + 1) - mine.get(i));
        }
        // Ranks on one host share their clock, and the middle of the bounds would only add an error.
        long offset = least <= 0 && most >= 0 ? 0 : least + (most - least) / 2;
        return new Fix(mine.get(2 * BARRIERS - 1), offset, root.get(0));
    }
}
