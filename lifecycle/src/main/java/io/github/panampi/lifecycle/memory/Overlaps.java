package io.github.panampi.lifecycle.memory;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds buffers of one call that share a byte, by sorting their stretches of memory instead of comparing each pair.
 *
 * <p>A program passes the same buffers at every step, so those that were found apart get a mark: the number of that check,
 * and their place among the buffers written. The next check then only reads the marks.
 */
public final class Overlaps {
    private static final AtomicLong CHECKS = new AtomicLong();
    private static final int PLACE_BITS = 24;

    /** Arrays are laid out one after another, above all native addresses. */
    private static final long FIRST_ARRAY = 1L << 58;

    private static final int ARRAY_BITS = 36;

    private final IdentityHashMap<Object, Long> arrays = new IdentityHashMap<>();

    /**
     * Two buffers that overlap.
     *
     * @param written the index of one that is written
     * @param other the index of the other, among those written or else among those read
     * @param otherIsWritten which of the two it is
     */
    public record Pair(int written, int other, boolean otherIsWritten) {}

    private Overlaps() {}

    /** Returns a written buffer that overlaps another buffer, or null. Those that are only read may overlap each other. */
    public static @Nullable Pair find(List<? extends Region<?>> written, List<? extends Region<?>> read) {
        if (written.isEmpty() || marked(written, read)) {
            return null;
        }
        Overlaps memory = new Overlaps();
        Pair pair = memory.meet(written, read, false) && memory.meet(written, read, true) ? name(written, read) : null;
        if (pair == null && written.size() < 1 << PLACE_BITS) {
            long check = CHECKS.incrementAndGet() << PLACE_BITS;
            read.forEach(region -> region.apartMark = check);
            for (int i = 0; i < written.size(); i++) {
                written.get(i).apartMark = check + i + 1;
            }
        }
        return pair;
    }

    /** Tells whether two regions, of which one may have a datatype, share a byte. */
    static boolean between(Region<?> one, Region<?> other) {
        long mark = one.apartMark;
        long otherMark = other.apartMark;
        if (mark != otherMark && mark >>> PLACE_BITS == otherMark >>> PLACE_BITS) {
            return false;
        }
        Overlaps memory = new Overlaps();
        if (memory.cross(one, other, false) && memory.cross(one, other, true)) {
            return true;
        }
        long check = CHECKS.incrementAndGet() << PLACE_BITS;
        one.apartMark = check;
        other.apartMark = check + 1;
        return false;
    }

    private static boolean marked(List<? extends Region<?>> written, List<? extends Region<?>> read) {
        long check = written.getFirst().apartMark - 1;
        for (int i = 0; i < written.size(); i++) {
            if (written.get(i).apartMark != check + i + 1) {
                return false;
            }
        }
        for (int i = 0; i < read.size(); i++) {
            if (read.get(i).apartMark != check) {
                return false;
            }
        }
        return check > 0;
    }

    /** A buffer whose own items overlap also gets this far, and is then the library's business. */
    private static @Nullable Pair name(List<? extends Region<?>> written, List<? extends Region<?>> read) {
        for (int i = 0; i < written.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (written.get(i).overlaps(written.get(j))) {
                    return new Pair(i, j, true);
                }
            }
            for (int j = 0; j < read.size(); j++) {
                if (written.get(i).overlaps(read.get(j))) {
                    return new Pair(i, j, false);
                }
            }
        }
        return null;
    }

    private boolean meet(List<? extends Region<?>> written, List<? extends Region<?>> read, boolean exactly) {
        Stretches stretches = collect(written, exactly);
        return stretches.meetEachOther() || stretches.meet(collect(read, exactly));
    }

    private boolean cross(Region<?> one, Region<?> other, boolean exactly) {
        return collect(List.of(one), exactly).meet(collect(List.of(other), exactly));
    }

    private Stretches collect(List<? extends Region<?>> regions, boolean exactly) {
        LongStream.Builder starts = LongStream.builder();
        LongStream.Builder ends = LongStream.builder();
        for (Region<?> region : regions) {
            Object array = region.backing();
            long origin = array == null
                    ? 0
                    : arrays.computeIfAbsent(array, _ -> FIRST_ARRAY + ((long) arrays.size() << ARRAY_BITS));
            region.stretches(exactly, (offset, bytes) -> {
                if (bytes > 0) {
                    starts.add(origin + offset);
                    ends.add(origin + offset + bytes);
                }
                return true;
            });
        }
        return new Stretches(starts.build().toArray(), ends.build().toArray());
    }

    /** Sorting the starts and the ends apart keeps which bytes are covered, and how often. */
    private static final class Stretches {
        private final long[] starts;
        private final long[] ends;

        Stretches(long[] starts, long[] ends) {
            Arrays.sort(starts);
            Arrays.sort(ends);
            this.starts = starts;
            this.ends = ends;
        }

        boolean meetEachOther() {
            for (int i = 1; i < starts.length; i++) {
                if (starts[i] < ends[i - 1]) {
                    return true;
                }
            }
            return false;
        }

        boolean meet(Stretches others) {
            int mine = 0;
            int theirs = 0;
            while (mine < starts.length && theirs < others.starts.length) {
                if (ends[mine] <= others.starts[theirs]) {
                    mine++;
                } else if (others.ends[theirs] <= starts[mine]) {
                    theirs++;
                } else {
                    return true;
                }
            }
            return false;
        }
    }
}
