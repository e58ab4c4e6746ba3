package io.github.panampi.mpi;

import io.github.panampi.lifecycle.loader.Libc;
import io.github.panampi.lifecycle.memory.Mem;
import java.lang.foreign.MemorySegment;

/**
 * Where the lane receives a short message on Open MPI, since a {@link ReceiveForm#BOUNDED} receive would add to its
 * latency. Any {@linkplain TruncationOverrun overrun} falls on addresses that nothing else uses, and that take no memory
 * until then.
 */
final class LandingZone {
    private static final long LARGEST_PAGE = 64 << 10;
    private static final int MADV_DONTNEED = 4;

    /** Zero if none is needed, or the process may not have so many addresses. */
    static final long ADDRESS = TruncationOverrun.PREVENTED ? reserve() : 0;

    static final MemorySegment MEMORY = Mem.ALL.asSlice(ADDRESS, TruncationOverrun.SHORT);

    private LandingZone() {}

    private static long reserve() {
        long start = Libc.call(Libc.function("malloc"), TruncationOverrun.LONGEST + LARGEST_PAGE, 0, 0);
        return (start + LARGEST_PAGE - 1) & -LARGEST_PAGE;
    }

    /** Gives back the memory that a message which was too long has filled. */
    static void clear() {
        Libc.call(Libc.function("madvise"), ADDRESS, TruncationOverrun.LONGEST, MADV_DONTNEED);
    }
}
