package io.github.panampi.shmem.internal.team;

import static io.github.panampi.shmem.internal.core.Native.RUNTIME;

import io.github.panampi.lifecycle.memory.Mem;
import io.github.panampi.lifecycle.os.Libc;
import io.github.panampi.shmem.internal.core.Progress;
import java.lang.foreign.MemorySegment;
import java.time.Duration;

/**
 * How the PEs learn that all of them are closing. They count themselves on PE 0, and the last one tells the rest.
 *
 * <p>Its calls all fit {@link Libc}'s one signature, which spares every job the linking of more.
 */
public final class ClosingCount {
    static final long BYTES = 2L * Long.BYTES;

    private final long count;
    private final long allHaveCome;
    private final int peCount;

    /** Takes symmetric memory, which all PEs must have done before any enters. */
    public ClosingCount(long address, int peCount) {
        this.count = address;
        this.allHaveCome = address + Long.BYTES;
        this.peCount = peCount;
        Mem.putLong(count, 0);
        Mem.putLong(allHaveCome, 0);
    }

    public void enter() {
        if (Libc.call(RUNTIME.function("pshmem_long_atomic_fetch_inc"), count, 0, 0) == peCount - 1) {
            MemorySegment put = RUNTIME.function("pshmem_long_p");
            for (int pe = 0; pe < peCount; pe++) {
                Libc.call(put, allHaveCome, 1, pe);
            }
            Libc.call(RUNTIME.function("pshmem_quiet"), 0, 0, 0);
        }
    }

    /** Serves the other PEs until all have entered, and tells whether they have in time. */
    public boolean await(Duration limit) {
        long start = System.nanoTime();
        while (Mem.getLong(allHaveCome) == 0 && System.nanoTime() - start < limit.toNanos()) {
            Libc.pause();
            Progress.make();
        }
        return Mem.getLong(allHaveCome) != 0;
    }
}
